package dev.sluice.cli.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.spi.text.Names;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object a line. Numbers keep their digits, times are ISO 8601, and a JSON column's value is nested. */
final class JsonLayout implements TextOutput.OutputLayout {
    private final List<ColumnHeading> headings;
    private final List<String> names;
    private final StringBuilder out;

    JsonLayout(List<ColumnHeading> headings, StringBuilder out) {
        this.headings = headings;
        this.names = Names.unique(headings.stream().map(ColumnHeading::label).toList());
        this.out = out;
    }

    @Override
    public void row(List<@Nullable String> values) {
        for (int i = 0; i < values.size(); i++) {
            out.append(i == 0 ? '{' : ',');
            quote(names.get(i));
            out.append(':');
            value(headings.get(i), values.get(i));
        }
        out.append("}\n");
    }

    private void value(ColumnHeading heading, @Nullable String text) {
        if (text == null
                || heading.type() == Types.BOOLEAN
                || (heading.isNumber() && Character.isDigit(text.charAt(text.length() - 1)))) {
            out.append(text);
        } else if (heading.typeName().equals("JSON")) {
            // In well-formed JSON a line break can only be white space.
            out.append(text.replace('\n', ' ').replace('\r', ' '));
        } else if (heading.type() == Types.TIMESTAMP) {
            quote(text.replace(' ', 'T') + (heading.typeName().endsWith("ZONE") ? "Z" : ""));
        } else {
            quote(text);
        }
    }

    private void quote(String text) {
        out.append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, out);
        out.append('"');
    }
}
