package dev.sluice.cli.output;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A workbook with a sheet for each result. Until {@link #finish}, the bytes written are not a file that will open. */
final class XlsxOutput implements ResultOutput {
    private static final int MAX_ROWS = 1_048_576;
    private static final int MAX_COLUMNS = 16_384;
    private static final int MAX_CELL_LENGTH = 32_767;

    /** Rows are held until they take about this many bytes. The first of them set the columns' widths. */
    private static final int HELD_BYTES = 1 << 20;

    private static final int CELL_BYTES = 100;

    private final Workbook workbook;
    private int sheets;

    XlsxOutput(OutputStream out) {
        workbook = new Workbook(out, "Sluice", null);
    }

    @Override
    public long write(ResultSet rows) throws SQLException, IOException {
        List<ColumnHeading> headings = ColumnHeading.of(rows);
        if (headings.size() > MAX_COLUMNS) {
            throw tooBig("The result has more than the %,d columns that a sheet holds.", MAX_COLUMNS);
        }
        Worksheet sheet = newSheet();
        XlsxCells cells = new XlsxCells(sheet);
        sheet.freezePane(0, 1);
        for (int column = 0; column < headings.size(); column++) {
            cells.text(0, column, headings.get(column).label());
            sheet.style(0, column).bold().set();
        }
        int row = 0;
        long held = 0;
        while (rows.next()) {
            if (++row == MAX_ROWS) {
                throw tooBig("The result has more than the %,d rows that a sheet holds below its heading.", row - 1);
            }
            for (int column = 0; column < headings.size(); column++) {
                String value = rows.getString(column + 1);
                if (value == null) {
                    continue;
                }
                if (value.length() > MAX_CELL_LENGTH) {
                    throw tooBig("The text is longer than the %,d characters that a cell holds.", MAX_CELL_LENGTH)
                            .in("Column " + headings.get(column).label() + ", row " + row);
                }
                cells.value(row, column, headings.get(column), value);
                held += CELL_BYTES + value.length();
            }
            if (held > HELD_BYTES) {
                sheet.flush();
                held = 0;
            }
        }
        sheet.finish();
        return row;
    }

    private Worksheet newSheet() {
        return workbook.newWorksheet("Result " + ++sheets);
    }

    private static SluiceException tooBig(String problem, int limit) {
        return new SluiceException(ErrorCode.LIMIT_EXCEEDED, String.format(Locale.ROOT, problem, limit))
                .adding("CSV and JSON have no such limit.");
    }

    @Override
    public void finish() throws IOException {
        if (sheets == 0) {
            newSheet().finish();
        }
        workbook.finish();
    }
}
