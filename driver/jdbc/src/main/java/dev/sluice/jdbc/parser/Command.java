package dev.sluice.jdbc.parser;

import dev.sluice.loader.request.LoadRequest;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ParsedQuery;
import java.util.List;
import java.util.Optional;

/** A parsed statement. */
public sealed interface Command {
    /** Whether the statement's result is rows, and not a count. */
    default boolean givesRows() {
        return this instanceof QueryCommand || this instanceof Explain || this instanceof Browse;
    }

    /** A statement that runs a query. */
    sealed interface ReadingCommand extends Command {
        ParsedQuery query();
    }

    record QueryCommand(ParsedQuery query) implements ReadingCommand {}

    /** The slice is the condition of REPLACE WHERE. */
    record LoadCommand(
            List<String> target,
            LoadRequest.Mode mode,
            Optional<Condition> slice,
            List<Option> options,
            ParsedQuery query,
            QueryText text)
            implements ReadingCommand {}

    /**
     * {@code LOAD INTO schema.* ... FROM source}.
     *
     * @param target the names before {@code .*}
     * @param only the patterns of ONLY; with none, every table is meant
     */
    record Replicate(
            List<String> target,
            LoadRequest.Mode mode,
            Optional<Condition> slice,
            List<Option> options,
            List<String> source,
            List<ExpressionNode> only,
            List<ExpressionNode> except)
            implements Command {
        /** The load of one of the source's tables. */
        public LoadCommand load(String table, LoadRequest.Mode fitted, List<Option> kept) {
            return LoadParser.loadOf(this, table, fitted, kept);
        }
    }

    /** ASSERT. Its query has a row, which holds the message, unless the condition is true. */
    record Assert(ParsedQuery query, String condition) implements ReadingCommand {}

    /** An expression, and its text for messages. */
    record Condition(ExpressionNode expression, String text) {}

    record CreateView(List<String> target, boolean replace, ParsedQuery query) implements ReadingCommand {}

    /** {@code EXECUTE ON warehouse sql USING arguments}. */
    record Execute(String warehouse, ExpressionNode sql, List<ExpressionNode> arguments) implements Command {}

    /** With {@code analyze}, the statement is a query, and is run. */
    record Explain(Command statement, boolean analyze) implements Command {}

    /** {@code REFRESH METADATA}, of one source or of all. */
    record Refresh(Optional<String> source) implements Command {}

    /** SHOW or DESCRIBE. The name is that of a table for its columns, and for tables that of a schema or empty. */
    record Browse(ListingKind listed, List<String> name) implements Command {}

    enum ListingKind {
        SCHEMAS,
        TABLES,
        COLUMNS
    }

    /** One of a load's OPTIONS. */
    record Option(String name, ExpressionNode value) {}
}
