package dev.sluice.jdbc.parser;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.parser.SqlToken;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.planner.parser.TokenSpan;
import dev.sluice.planner.parser.TypeParser;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.jspecify.annotations.Nullable;

/**
 * Prints a query as release 0.1.0 did for the identity of a job, so that the job carries on from its logged bound. That
 * release used Calcite's grammar with a few additions, so the query is respelt for Calcite's own parser and printed by it.
 */
final class FirstReleaseText {
    private static final Pattern AMOUNT_AND_UNIT = Pattern.compile(
            "\\s*([-+]?[\\d.]+)\\s*(year|quarter|month|week|day|hour|minute|second)s?\\s*", Pattern.CASE_INSENSITIVE);

    /** Calcite's own parser lacks {@code ::}, so {@code x::type} passes through it as {@code x[CAST(this AS type)]}. */
    private static final String CAST_MARK = "'sluice:cast'";

    private FirstReleaseText() {}

    static Optional<String> of(TokenSpan span) {
        SqlParser.Config config = SqlParser.config()
                .withQuotedCasing(Casing.UNCHANGED)
                .withUnquotedCasing(Casing.UNCHANGED)
                .withIdentifierMaxLength(Integer.MAX_VALUE)
                .withConformance(SqlConformanceEnum.LENIENT);
        try {
            return Optional.ofNullable(
                            SqlParser.create(respell(span), config).parseQuery().accept(new CastRestorer()))
                    .map(SqlNode::toString);
        } catch (SqlParseException e) {
            return Optional.empty();
        }
    }

    private static String respell(TokenSpan span) {
        List<SqlToken> tokens = span.tokens();
        StringBuilder sql = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            Matcher interval = AMOUNT_AND_UNIT.matcher(token.value());
            boolean unit = i > 1 && token.isLabel() && tokens.get(i - 2).isAny(Set.of("DATEADD", "DATEDIFF"));
            if (token.is("::")) {
                TokenCursor type = new TokenCursor(token.at().sql().substring(token.end()));
                TypeParser.type(type);
                sql.append(type.since(0).tokens().stream()
                        .map(SqlToken::written)
                        .collect(joining(" ", "[CAST(" + CAST_MARK + " AS ", ")]")));
                i += type.mark();
            } else if (i > 0
                    && tokens.get(i - 1).is("INTERVAL")
                    && token.kind() == SqlToken.TokenKind.TEXT
                    && interval.matches()) {
                sql.append(" '" + interval.group(1) + "' " + interval.group(2));
            } else if ((unit || span.names().get(i)) && !token.is("USER")) {
                sql.append(" \"" + token.name().replace("\"", "\"\"") + '"');
            } else {
                sql.append(i > 0 && tokens.get(i - 1).is("{") ? "" : " ").append(token.written());
            }
        }
        return sql.toString();
    }

    private static final class CastRestorer extends SqlShuttle {
        @Override
        public @Nullable SqlNode visit(SqlCall original) {
            SqlNode visited = super.visit(original);
            return visited instanceof SqlCall item
                            && item.getKind() == SqlKind.ITEM
                            && item.operand(1) instanceof SqlCall cast
                            && cast.getKind() == SqlKind.CAST
                            && cast.operand(0).toString().equals(CAST_MARK)
                    ? SqlLibraryOperators.INFIX_CAST.createCall(
                            item.getParserPosition(), item.operand(0), cast.operand(1))
                    : visited;
        }
    }
}
