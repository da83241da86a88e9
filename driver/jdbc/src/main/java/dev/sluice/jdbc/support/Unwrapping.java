package dev.sluice.jdbc.support;

import dev.sluice.spi.ErrorCode;
import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing but itself. */
public interface Unwrapping extends Wrapper {
    @Override
    default <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw JdbcErrors.of(ErrorCode.NOT_SUPPORTED, "This is not a " + type.getName() + ".");
        }
        return type.cast(this);
    }

    @Override
    default boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
