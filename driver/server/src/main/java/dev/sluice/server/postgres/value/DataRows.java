package dev.sluice.server.postgres.value;

import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.server.postgres.message.PgState;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result's rows as the protocol sends them. */
public final class DataRows {
    /** A count of columns has 16 bits, which some clients read with a sign. */
    private static final int MAX_COLUMNS = Short.MAX_VALUE;

    private final ValueWriter[] writers;

    public DataRows(List<PgColumn> columns, FormatCodes formats, ZoneId zone) {
        check(columns, formats);
        writers = new ValueWriter[columns.size()];
        for (int i = 0; i < writers.length; i++) {
            PgValueType type = columns.get(i).type();
            writers[i] = formats.isBinary(i) ? PgBinaryOutput.of(type) : PgTextOutput.of(type, zone);
        }
    }

    private static void check(List<PgColumn> columns, FormatCodes formats) {
        formats.checkCount(columns.size());
        if (columns.size() > MAX_COLUMNS) {
            throw PgState.PROGRAM_LIMIT_EXCEEDED.error("A result may have at most " + MAX_COLUMNS + " columns.");
        }
    }

    /** Sends a RowDescription. */
    public static void describe(List<PgColumn> columns, FormatCodes formats, MessageBuffer out) {
        check(columns, formats);
        out.begin('T').int16(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            PgColumn column = columns.get(i);
            PgValueType type = column.type();
            out.string(column.name()).int32(column.tableOid()).int16(column.number());
            out.int32(type.oid()).int16(type.length()).int32(type.modifier()).int16(formats.isBinary(i) ? 1 : 0);
        }
        out.end();
    }

    /** Sends a DataRow. */
    public void send(@Nullable Object[] row, MessageBuffer out) {
        fields(row, out.begin('D'));
        out.end();
    }

    void fields(@Nullable Object[] row, MessageBuffer out) {
        out.int16(writers.length);
        for (int i = 0; i < writers.length; i++) {
            field(row[i], writers[i], out);
        }
    }

    /** Writes a column's value with nothing around it. */
    void value(int column, Object value, MessageBuffer out) {
        writers[column].write(value, out);
    }

    static void field(@Nullable Object value, ValueWriter writer, MessageBuffer out) {
        if (value == null) {
            out.int32(-1);
        } else {
            int start = out.beginValue();
            writer.write(value, out);
            out.endValue(start);
        }
    }
}
