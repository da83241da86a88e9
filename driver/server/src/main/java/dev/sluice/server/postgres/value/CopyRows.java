package dev.sluice.server.postgres.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.jdbc.postgres.PgColumn;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result as {@code COPY ... TO STDOUT} sends it, with one message for each row. */
public final class CopyRows {
    private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1);
    private static final String CONTROLS = "\b\f\n\r\t\013";
    private static final String CONTROL_LETTERS = "bfnrtv";

    /** Alone on a line, this would end the data. */
    private static final byte[] END_MARK = {'\\', '.'};

    private final List<PgColumn> columns;
    private final CopyOptions options;
    private final MessageBuffer out;
    private final DataRows values;
    private final boolean binary;
    private final boolean csv;
    private final boolean[] alwaysQuoted;

    /** By byte, whether a field that has it must be escaped or quoted. */
    private final boolean[] special = new boolean[256];

    private byte[] nullBytes = {};
    private boolean signed;

    public CopyRows(List<PgColumn> columns, CopyOptions options, ZoneId zone, MessageBuffer out) {
        this.columns = columns;
        this.options = options;
        this.out = out;
        this.binary = options.layout() == CopyOptions.CopyFormat.BINARY;
        this.csv = options.layout() == CopyOptions.CopyFormat.CSV;
        this.values = new DataRows(columns, binary ? FormatCodes.BINARY : FormatCodes.TEXT, zone);
        this.alwaysQuoted = new boolean[columns.size()];
        options.quoted().forEach(this::forceQuotes);
        ((csv ? "\n\r" + options.quote() : CONTROLS + '\\') + options.delimiter())
                .chars()
                .forEach(each -> special[each] = true);
    }

    private void forceQuotes(String name) {
        int[] named = IntStream.range(0, columns.size())
                .filter(i -> name.equals("*") || columns.get(i).name().equalsIgnoreCase(name))
                .toArray();
        if (named.length == 0) {
            throw new SluiceException(ErrorCode.UNKNOWN_COLUMN, "FORCE_QUOTE: the result has no column " + name + ".");
        }
        for (int column : named) {
            alwaysQuoted[column] = true;
        }
    }

    public void begin() {
        options.encoding().ifPresent(out::encodeAs);
        int start = out.begin('H').size();
        nullBytes = out.text(options.nullText()).cut(start);
        out.int8(binary ? 1 : 0).int16(columns.size());
        columns.forEach(column -> out.int16(binary ? 1 : 0));
        out.end();
        if (options.header()) {
            out.begin('d');
            for (int i = 0; i < columns.size(); i++) {
                int field = startField(i);
                out.text(columns.get(i).name());
                endField(field, false);
            }
            out.int8('\n').end();
        }
    }

    public void send(@Nullable Object[] row) {
        if (binary) {
            values.fields(row, beginBinary());
            out.end();
            return;
        }
        out.begin('d');
        for (int i = 0; i < alwaysQuoted.length; i++) {
            int field = startField(i);
            Object value = row[i];
            if (value == null) {
                out.bytes(nullBytes);
            } else {
                values.value(i, value, out);
                endField(field, alwaysQuoted[i]);
            }
        }
        out.int8('\n').end();
    }

    public void end() {
        if (binary) {
            beginBinary().int16(-1).end();
        }
        out.begin('c').end();
    }

    /** The file's header shares a message with the first row, and some clients count on that. */
    private MessageBuffer beginBinary() {
        out.begin('d');
        if (!signed) {
            out.bytes(SIGNATURE).int32(0).int32(0);
            signed = true;
        }
        return out;
    }

    private int startField(int column) {
        return (column == 0 ? out : out.int8(options.delimiter())).size();
    }

    /** Few fields need escapes, so each is first written as it is, and then looked over. */
    private void endField(int start, boolean forced) {
        boolean plain = !forced;
        for (int i = start; plain && i < out.size(); i++) {
            plain = !special[Byte.toUnsignedInt(out.byteAt(i))];
        }
        if (!csv) {
            if (!plain) {
                escape(out.cut(start));
            }
        } else if (!plain || isField(start, nullBytes) || (alwaysQuoted.length == 1 && isField(start, END_MARK))) {
            quote(out.cut(start));
        }
    }

    private boolean isField(int start, byte[] text) {
        return out.size() - start == text.length
                && IntStream.range(0, text.length).allMatch(i -> out.byteAt(start + i) == text[i]);
    }

    private void escape(byte[] field) {
        for (byte each : field) {
            int control = CONTROLS.indexOf(each);
            if (special[Byte.toUnsignedInt(each)]) {
                out.int8('\\');
            }
            out.int8(control < 0 ? each : CONTROL_LETTERS.charAt(control));
        }
    }

    private void quote(byte[] field) {
        out.int8(options.quote());
        for (byte each : field) {
            if (each == options.quote() || each == options.escape()) {
                out.int8(options.escape());
            }
            out.int8(each);
        }
        out.int8(options.quote());
    }
}
