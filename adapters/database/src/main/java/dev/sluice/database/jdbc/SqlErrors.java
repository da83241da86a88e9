package dev.sluice.database.jdbc;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.sql.SQLException;
import java.util.Objects;

/** Turns a driver's exception into one line with the nearest {@link ErrorCode}. */
public final class SqlErrors {
    private SqlErrors() {}

    static SluiceException translate(SQLException e) {
        return new SluiceException(code(e), message(e), e);
    }

    /** The message without the excerpt of our SQL that some drivers add. */
    public static String message(SQLException e) {
        return String.valueOf(e.getMessage())
                .replaceFirst("(?s)\\n\\s*(LINE \\d+|Position):.*", "")
                .replaceAll("\\s*\\n\\s*", " ")
                .strip();
    }

    static ErrorCode code(SQLException e) {
        String state = Objects.requireNonNullElse(e.getSQLState(), "");
        return switch (state) {
            case "08001", "08004", "3D000" -> ErrorCode.UNREACHABLE;
            case "08003", "08006", "08007", "57P01" -> ErrorCode.CONNECTION_LOST;
            case "28000", "28P01" -> ErrorCode.AUTHENTICATION;
            case "42501" -> ErrorCode.PERMISSION;
            case "25006" -> ErrorCode.READ_ONLY;
            case "55P03" -> ErrorCode.LOCKED;
            case "22003" -> ErrorCode.OUT_OF_RANGE;
            case "23502", "23505" -> ErrorCode.BAD_KEY;
            default -> ErrorCode.REMOTE_ERROR;
        };
    }
}
