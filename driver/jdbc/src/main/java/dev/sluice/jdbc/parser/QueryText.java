package dev.sluice.jdbc.parser;

import dev.sluice.planner.parser.SqlToken;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.planner.parser.TokenSpan;
import dev.sluice.planner.parser.TypeParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/**
 * The text of a load's query, by which the log knows an incremental job from one run to the next.
 *
 * @param firstParameter the index of the query's first {@code ?}, since those of the options come before it
 */
public record QueryText(TokenSpan span, int firstParameter) {
    private static final Pattern AMOUNT_AND_UNIT = Pattern.compile(
            "\\s*([-+]?[\\d.]+)\\s*(year|quarter|month|week|day|hour|minute|second)s?\\s*", Pattern.CASE_INSENSITIVE);

    /** Calcite's own parser lacks {@code ::}, so a cast passes through it as a product with this name. */
    private static final String CAST_MARK = "sluice:cast";

    /** The query without its layout or comments. */
    public String canonical() {
        return span.canonical();
    }

    /** The form that release 0.1.0 logged, which is how Calcite prints the query. Empty if that release could not parse it. */
    public Optional<String> asOfFirstRelease() {
        List<SqlToken> tokens = span.tokens();
        StringBuilder sql = new StringBuilder();
        Deque<String> types = new ArrayDeque<>();
        try {
            for (int i = 0; i < tokens.size(); i++) {
                SqlToken token = tokens.get(i);
                Matcher interval = AMOUNT_AND_UNIT.matcher(token.value());
                if (token.is("::")) {
                    TokenCursor type = new TokenCursor(token.at().sql().substring(token.end()));
                    TypeParser.type(type);
                    types.add(print("CAST(0 AS " + type.since(0).canonical() + ")")
                            .replaceAll("^CAST\\(0 AS |\\)$", ""));
                    sql.append(" * \"" + CAST_MARK + "\"");
                    i += type.mark();
                } else if (i > 0
                        && tokens.get(i - 1).is("INTERVAL")
                        && token.kind() == SqlToken.Kind.TEXT
                        && interval.matches()) {
                    sql.append(" '" + interval.group(1) + "' " + interval.group(2));
                } else {
                    boolean tight =
                            i > 0 && tokens.get(i - 1).end() == token.at().offset();
                    sql.append(tight && !span.names().get(i) ? "" : " ")
                            .append(
                                    span.names().get(i)
                                            ? '"' + token.name().replace("\"", "\"\"") + '"'
                                            : token.written());
                }
            }
            return Optional.of(Pattern.compile("\\* `" + CAST_MARK + "`")
                    .matcher(print(sql.toString()))
                    .replaceAll(mark -> Matcher.quoteReplacement(":: " + types.remove())));
        } catch (SqlParseException e) {
            return Optional.empty();
        }
    }

    private static String print(String sql) throws SqlParseException {
        SqlParser.Config config = SqlParser.config()
                .withQuotedCasing(Casing.UNCHANGED)
                .withUnquotedCasing(Casing.UNCHANGED)
                .withIdentifierMaxLength(Integer.MAX_VALUE)
                .withConformance(SqlConformanceEnum.LENIENT);
        SqlParser parser = SqlParser.create(sql, config);
        return (sql.startsWith("CAST") ? parser.parseExpression() : parser.parseQuery()).toString();
    }
}
