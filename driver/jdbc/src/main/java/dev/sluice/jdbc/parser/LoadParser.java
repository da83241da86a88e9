package dev.sluice.jdbc.parser;

import static java.util.stream.Collectors.joining;

import dev.sluice.loader.request.LoadRequest;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.parser.ExpressionParser;
import dev.sluice.planner.parser.QueryParser;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.planner.parser.TypeParser;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ParsedQuery;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.type.Interval;
import dev.sluice.spi.ErrorCode;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Parses LOAD INTO. */
final class LoadParser {
    private LoadParser() {}

    /** What follows the word LOAD. */
    static Command load(TokenCursor in) {
        in.expect("INTO");
        List<String> target = in.qualifiedName();
        boolean whole = in.accept(".", "*");
        LoadRequest.Mode mode = mode(in);
        Optional<Command.Condition> slice =
                mode instanceof LoadRequest.Replace ? in.after("WHERE", LoadParser::condition) : Optional.empty();
        List<Command.Option> options = in.accept("OPTIONS") ? in.parenthesizedList(LoadParser::option) : List.of();
        if (whole) {
            if (!in.accept("FROM")) {
                throw in.at()
                        .error(ErrorCode.SYNTAX, "LOAD INTO schema.* goes on with its mode, OPTIONS and FROM source.");
            }
            return new Command.Replicate(
                    target, mode, slice, options, in.qualifiedName(), patterns("ONLY", in), patterns("EXCEPT", in));
        }
        if (in.sees("FROM")) {
            throw in.unexpected().adding("To load a whole source, write LOAD INTO schema.* FROM source.");
        }
        in.accept("AS");
        int mark = in.mark();
        int firstParameter = in.parameterCount();
        ParsedQuery query = QueryParser.parse(in);
        return new Command.LoadCommand(
                target, mode, slice, options, query, new QueryText(in.since(mark), firstParameter));
    }

    private static List<ExpressionNode> patterns(String keyword, TokenCursor in) {
        return in.accept(keyword) ? in.parenthesizedList(ExpressionParser::expression) : List.of();
    }

    /** Its query is {@code SELECT *}, of just the rows that meet any REPLACE WHERE. */
    static Command.LoadCommand loadOf(
            Command.Replicate whole, String table, LoadRequest.Mode mode, List<Command.Option> options) {
        TokenCursor in = new TokenCursor(Stream.concat(whole.source().stream(), Stream.of(table))
                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                .collect(joining(".", "SELECT * FROM ", "")));
        QueryNode.SelectNode all = (QueryNode.SelectNode) QueryParser.parse(in).root();
        QueryNode root = QueryNode.SelectNode.of(
                all.at(),
                List.of(all.items().get(0).value()),
                all.from(),
                whole.slice().map(Command.Condition::expression));
        // No parameter of the statement is part of this query's text.
        QueryText text = new QueryText(in.since(0), Integer.MAX_VALUE);
        return new Command.LoadCommand(
                Stream.concat(whole.target().stream(), Stream.of(table)).toList(),
                mode,
                whole.slice(),
                options,
                QueryParser.whole(root, in),
                text);
    }

    private static LoadRequest.Mode mode(TokenCursor in) {
        if (in.accept("REPLACE")) {
            return new LoadRequest.Replace();
        }
        if (in.accept("APPEND")) {
            return new LoadRequest.Append();
        }
        boolean history = in.accept("HISTORY");
        if (!history && !in.accept("MERGE")) {
            return new LoadRequest.Staging();
        }
        List<String> keys = in.accept("ON") ? in.parenthesizedList(TokenCursor::name) : List.of();
        Optional<LoadRequest.Incremental> incremental = in.after("INCREMENTAL", LoadParser::incremental);
        return history ? new LoadRequest.History(keys, incremental) : new LoadRequest.Merge(keys, incremental);
    }

    static Command.Condition condition(TokenCursor in) {
        int mark = in.mark();
        return new Command.Condition(
                ExpressionParser.expression(in), in.since(mark).readable());
    }

    private static LoadRequest.Incremental incremental(TokenCursor in) {
        return in.accept("BY")
                ? new LoadRequest.ByColumn(in.name(), in.after("LOOKBACK", LoadParser::lookback))
                : new LoadRequest.ByFeed();
    }

    private static Duration lookback(TokenCursor in) {
        TextPosition at = in.at();
        if (TypeParser.interval(in) instanceof ExpressionNode.Cast cast
                && cast.operand() instanceof ExpressionNode.Literal literal
                && Literals.valueOf(at.locating(() -> Calls.cast(
                                Calls.untyped((String) literal.value()),
                                cast.type().name(),
                                List.of(),
                                0,
                                false)))
                        instanceof Interval interval
                && interval.months() == 0) {
            Duration length = Duration.ofDays(interval.days()).plus(interval.micros(), ChronoUnit.MICROS);
            if (!length.isNegative()) {
                return length;
            }
        }
        throw at.error(ErrorCode.SYNTAX, "LOOKBACK takes a positive interval of days, hours, minutes or seconds.");
    }

    private static Command.Option option(TokenCursor in) {
        String name = in.label();
        in.expect("=");
        return new Command.Option(name, ExpressionParser.expression(in));
    }
}
