package dev.sluice.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Results as text, one after another. The writer is only ever given whole lines. */
record TextOutput(OutputFormat format, Writer out) implements ResultOutput {
    private static final int CHUNK = 1 << 15;

    /** Lays out rows of text, and adds them to a buffer as whole lines. */
    interface OutputLayout {
        void row(List<@Nullable String> values);

        default void end(long rows) {}
    }

    @Override
    public long write(ResultSet rows) throws SQLException, IOException {
        List<ColumnHeading> headings = ColumnHeading.of(rows);
        StringBuilder text = new StringBuilder();
        OutputLayout layout = switch (format) {
            case TABLE -> new AlignedLayout(headings, text);
            case CSV -> new CsvLayout(headings, text);
            case JSON -> new JsonLayout(headings, text);
            case XLSX -> throw new IllegalArgumentException("A workbook is not text.");
        };
        long count = 0;
        for (; rows.next(); count++) {
            List<@Nullable String> values = new ArrayList<>(headings.size());
            for (int i = 1; i <= headings.size(); i++) {
                values.add(rows.getString(i));
            }
            layout.row(values);
            if (text.length() > CHUNK) {
                out.write(text.toString());
                text.setLength(0);
            }
        }
        layout.end(count);
        out.write(text.toString());
        out.flush();
        return count;
    }
}
