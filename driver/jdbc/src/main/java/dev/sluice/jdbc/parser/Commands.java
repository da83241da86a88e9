package dev.sluice.jdbc.parser;

import dev.sluice.planner.parser.ExpressionParser;
import dev.sluice.planner.parser.Keywords;
import dev.sluice.planner.parser.Lexicon;
import dev.sluice.planner.parser.QueryParser;
import dev.sluice.planner.parser.SqlToken;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses one statement. */
public final class Commands {
    private static final Set<String> WRITES =
            Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE", "DROP", "ALTER");

    /** A statement, and the number of {@code ?} in it. */
    public record Parsed(Command command, int parameterCount) {}

    private Commands() {}

    public static Parsed parse(String sql) {
        return parse(sql, Lexicon.SLUICE);
    }

    public static Parsed parse(String sql, Lexicon lexicon) {
        TokenCursor in = new TokenCursor(sql, lexicon);
        if (in.peek().kind() == SqlToken.TokenKind.END) {
            throw new SluiceException(ErrorCode.SYNTAX, "The statement is empty.");
        }
        Command command = statement(in);
        boolean ended = false;
        while (in.accept(";")) {
            ended = true;
        }
        if (in.peek().kind() != SqlToken.TokenKind.END) {
            throw ended ? in.at().error(ErrorCode.SYNTAX, "Only one statement can be run at a time.") : in.unexpected();
        }
        return new Parsed(command, in.parameterCount());
    }

    /** The words that must be quoted to be names. */
    public static List<String> reservedWords() {
        return Keywords.reserved();
    }

    private static Command statement(TokenCursor in) {
        if (in.accept("REFRESH", "METADATA")) {
            return new Command.Refresh(in.peek().isName() ? Optional.of(in.name()) : Optional.empty());
        }
        if (in.accept("SHOW", "COLUMNS", "FROM")
                || in.accept("DESCRIBE", "TABLE")
                || in.accept("DESCRIBE")
                || in.accept("DESC")) {
            return new Command.Browse(Command.ListingKind.COLUMNS, in.qualifiedName());
        }
        if (in.accept("SHOW", "TABLES")) {
            return new Command.Browse(
                    Command.ListingKind.TABLES, in.accept("FROM") || in.accept("IN") ? in.qualifiedName() : List.of());
        }
        if (in.accept("SHOW", "SCHEMAS")) {
            return new Command.Browse(Command.ListingKind.SCHEMAS, List.of());
        }
        if (in.sees("SHOW")) {
            throw in.at()
                    .error(ErrorCode.NOT_SUPPORTED, "SHOW takes SCHEMAS, TABLES [FROM schema] or COLUMNS FROM table.");
        }
        return in.accept("EXPLAIN") ? explain(in) : explainable(in);
    }

    private static Command explain(TokenCursor in) {
        TextPosition at = in.at();
        boolean analyze = in.accept("ANALYZE") || in.accept("ANALYSE") || in.accept("(", "ANALYZE", ")");
        in.accept("PLAN", "FOR");
        Command explained = explainable(in);
        if (analyze && !(explained instanceof Command.QueryCommand)) {
            throw at.error(ErrorCode.NOT_SUPPORTED, "EXPLAIN ANALYZE runs its statement, so it takes only a query.");
        }
        return new Command.Explain(explained, analyze);
    }

    private static Command explainable(TokenCursor in) {
        if (in.accept("LOAD")) {
            return LoadParser.load(in);
        }
        if (in.accept("ASSERT")) {
            return assertion(in);
        }
        if (in.accept("EXECUTE", "ON")) {
            return new Command.Execute(
                    in.name(),
                    ExpressionParser.expression(in),
                    in.accept("USING") ? in.list(ExpressionParser::expression) : List.of());
        }
        if (in.accept("CREATE")) {
            boolean replace = in.accept("OR", "REPLACE");
            if (!in.accept("VIEW")) {
                throw noSuchStatement("CREATE " + in.next().written());
            }
            List<String> target = in.qualifiedName();
            in.expect("AS");
            return new Command.CreateView(target, replace, QueryParser.parse(in));
        }
        if (in.peek().isAny(WRITES)) {
            throw noSuchStatement(in.next().written());
        }
        return new Command.QueryCommand(QueryParser.parse(in));
    }

    private static Command assertion(TokenCursor in) {
        TextPosition at = in.at();
        Command.Condition condition = LoadParser.condition(in);
        ExpressionNode message =
                in.after("AS", ExpressionParser::expression).orElse(new ExpressionNode.Literal(at, null));
        ExpressionNode fails = ExpressionNode.Operation.of(at, "IS NOT TRUE", condition.expression());
        QueryNode query = QueryNode.SelectNode.of(at, List.of(message), Optional.empty(), Optional.of(fails));
        return new Command.Assert(QueryParser.whole(query, in), condition.text());
    }

    private static SluiceException noSuchStatement(String words) {
        return new SluiceException(
                ErrorCode.NOT_SUPPORTED,
                "Sluice has no " + words
                        + " statement. LOAD INTO fills a warehouse's table, and EXECUTE ON runs a warehouse's own SQL.");
    }
}
