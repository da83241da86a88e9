package dev.sluice.server.postgres.message;

import static java.util.Objects.requireNonNull;

import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.spi.ErrorCode;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A failure as a PostgreSQL client is to see it. */
public final class PgError extends RuntimeException {
    private static final String STALE = "cached plan must not change result type";

    private final String state;

    PgError(String state, String message) {
        super(message);
        this.state = state;
    }

    /** Any failure, with PostgreSQL's state for it and with secrets masked. */
    public static PgError of(Throwable failure, UnaryOperator<String> mask) {
        if (failure instanceof PgError known) {
            return known;
        }
        return of(failure instanceof SQLException thrown ? thrown : JdbcErrors.translate(failure, mask));
    }

    /** The failure of a call to the driver, which has masked it. */
    public static PgError of(SQLException failure) {
        if (failure.getCause() instanceof PgError known) {
            // A query has called set_config.
            return known;
        }
        String state = finerState(JdbcErrors.classify(failure).code())
                .orElseGet(() -> translate(String.valueOf(failure.getSQLState())));
        return new PgError(state, String.valueOf(failure.getMessage()));
    }

    /** PostgreSQL tells apart some failures that share a state in JDBC. */
    private static Optional<String> finerState(ErrorCode code) {
        return Optional.ofNullable(
                switch (code) {
                    case UNKNOWN_FUNCTION -> "42883";
                    case UNKNOWN_OBJECT -> "42704";
                    case UNKNOWN_ALIAS -> "42P01";
                    case AMBIGUOUS_COLUMN -> "42702";
                    case GROUPING -> "42803";
                    case TYPE_MISMATCH -> "42804";
                    case NO_SUCH_CAST -> "42846";
                    case MALFORMED_TIME -> "22007";
                    case IMPOSSIBLE_TIME -> "22008";
                    case INVALID_ARGUMENT -> "22023";
                    default -> null;
                });
    }

    /**
     * Classes 08 and 28 would tell a client that its own connection or password has failed, when it is a source's. A source is
     * what PostgreSQL calls foreign data, whose class is HV.
     */
    private static String translate(String state) {
        return switch (state) {
            case "42S01" -> "42P07";
            case "42S02" -> "42P01";
            case "42S22" -> "42703";
            case "07001" -> "42P02";
            case "22018" -> "22P02";
            case "HYT00" -> "57014";
            case "08001", "28000" -> "HV00N";
            case "08006", "08P01" -> "HV000";
            default -> state;
        };
    }

    /** A statement's columns are no longer those that its client was told. Drivers answer this by preparing it again. */
    public static PgError staleStatement() {
        return PgState.FEATURE_NOT_SUPPORTED.error(STALE);
    }

    /** The function of PostgreSQL's by which drivers know an error, where they do. */
    Optional<String> routine() {
        return getMessage().equals(STALE) ? Optional.of("RevalidateCachedQuery") : Optional.empty();
    }

    public String state() {
        return state;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
