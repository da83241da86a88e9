package dev.sluice.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Where the results of one run go. */
public interface ResultOutput {
    /** The format must be one that is text. */
    static ResultOutput text(OutputFormat format, Writer out) {
        return new TextOutput(format, out);
    }

    static ResultOutput bytes(OutputFormat format, OutputStream out) {
        return format == OutputFormat.XLSX ? new XlsxOutput(out) : text(format, new OutputStreamWriter(out, UTF_8));
    }

    /** Writes a result's rows as they come, and gives their number. */
    long write(ResultSet rows) throws SQLException, IOException;

    /** Declares that every result has been written whole. */
    default void finish() throws IOException {}
}
