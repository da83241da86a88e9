package dev.sluice.jdbc.support;

import com.google.common.base.Throwables;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.util.function.UnaryOperator;

/** Makes the SQLExceptions that leave the driver. */
public final class JdbcErrors {
    @FunctionalInterface
    public interface GuardedAction<T> {
        T run() throws SQLException;
    }

    private JdbcErrors() {}

    public static <T> T guard(GuardedAction<T> action) throws SQLException {
        return guard(action, text -> text);
    }

    /** Runs an action, and translates whatever it throws. */
    public static <T> T guard(GuardedAction<T> action, UnaryOperator<String> mask) throws SQLException {
        try {
            return action.run();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError | OutOfMemoryError e) {
            throw translate(e, mask);
        }
    }

    public static SQLException translate(Throwable failure, UnaryOperator<String> mask) {
        SluiceException known = classify(failure);
        SQLException error = of(known.code(), mask.apply(known.getMessage()));
        // A cause helps with a bug report, but not at the price of a secret.
        boolean clean = Throwables.getCausalChain(failure).stream()
                .map(Throwable::toString)
                .allMatch(text -> mask.apply(text).equals(text));
        if (clean) {
            error.initCause(failure);
        }
        return error;
    }

    /** The failure as users are to read it. */
    public static SluiceException classify(Throwable failure) {
        // Calcite wraps some failures that pass through it.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SluiceException known) {
                return known;
            }
            if (cause instanceof StackOverflowError) {
                return new SluiceException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The statement is nested too deeply. Split it with LOAD INTO, or write it more simply.");
            }
            if (cause instanceof OutOfMemoryError) {
                return new SluiceException(
                        ErrorCode.OUT_OF_MEMORY,
                        "Java ran out of memory. Raise -Xmx, or select fewer rows or columns.");
            }
        }
        return new SluiceException(ErrorCode.INTERNAL, "Sluice failed unexpectedly, which is a bug: " + failure);
    }

    public static SQLException of(ErrorCode code, String message) {
        String state = code.sqlState();
        return switch (state.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, state);
            case "0A" -> new SQLFeatureNotSupportedException(message, state);
            case "22" -> new SQLDataException(message, state);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, state);
            case "42" -> new SQLSyntaxErrorException(message, state);
            case "HY" -> new SQLTimeoutException(message, state);
            default -> new SQLException(message, state);
        };
    }

    public static SQLFeatureNotSupportedException unsupported(String what) {
        return new SQLFeatureNotSupportedException(
                "Sluice does not support " + what + ".", ErrorCode.NOT_SUPPORTED.sqlState());
    }

    /** A call that JDBC does not allow at this point, or with these arguments. */
    public static SQLException misuse(String message) {
        return new SQLException(message, "HY010");
    }
}
