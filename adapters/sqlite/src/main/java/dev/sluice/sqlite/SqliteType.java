package dev.sluice.sqlite;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.NativeSql;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.jdbc.GenericDialect;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.util.List;

/** SQLite, through the driver that the user supplies. */
public final class SqliteType implements DatabaseType {
    @Override
    public String name() {
        return "sqlite";
    }

    @Override
    public List<String> subprotocols() {
        return List.of("sqlite");
    }

    @Override
    public Database connect(JdbcLogin login) {
        return new DatabaseServer(login, new SqliteDialect());
    }

    private static final class SqliteDialect extends GenericDialect {
        /** An expression is typed by its first value, so only running a query tells its columns. */
        @Override
        public boolean describes(NativeSql sql) {
            return false;
        }

        /**
         * A type's name only sets a preference. Every integer has 64 bits, a decimal is kept as floating point, and a date
         * is whatever text or number was stored.
         */
        @Override
        protected StoredColumn column(
                String name, int code, String declared, int precision, int scale, boolean nullable) {
            String type = Names.fold(declared);
            DataType shown = DataType.VARCHAR;
            StoredColumn.StorageForm form = StoredColumn.StorageForm.CONVERTED;
            if (type.contains("int")) {
                shown = DataType.BIGINT;
                form = StoredColumn.StorageForm.SAME;
            } else if (type.matches(".*(char|clob|text).*")) {
                form = StoredColumn.StorageForm.SAME;
            } else if (type.contains("blob")) {
                shown = DataType.BINARY;
            } else if (type.matches(".*(real|floa|doub).*")) {
                shown = DataType.DOUBLE;
                form = StoredColumn.StorageForm.SAME;
            } else if (type.matches("(decimal|numeric).*")) {
                shown = DataType.ANY_DECIMAL;
            } else if (type.startsWith("bool")) {
                shown = DataType.BOOLEAN;
            }
            return new StoredColumn(new Column(name, shown, nullable), declared, form);
        }
    }
}
