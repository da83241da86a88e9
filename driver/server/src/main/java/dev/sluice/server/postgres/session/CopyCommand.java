package dev.sluice.server.postgres.session;

import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import dev.sluice.jdbc.postgres.PgParameter;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.planner.type.Casts;
import dev.sluice.server.postgres.message.ClientEncoding;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.server.postgres.value.CopyOptions;
import dev.sluice.spi.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** {@code COPY ... TO STDOUT}, of a query or a table, with its options in either of PostgreSQL's syntaxes. */
record CopyCommand(SluiceStatementCommand query, CopyOptions options) implements ClientCommand {
    private static final Set<String> KNOWN =
            Set.of("format", "header", "delimiter", "null", "quote", "escape", "force_quote", "encoding");

    static Optional<ClientCommand> parse(TokenCursor in) {
        if (!in.accept("COPY")) {
            return Optional.empty();
        }
        String query = in.sees("(") ? ClientCommands.textInParentheses(in) : tableQuery(in);
        if (in.sees("FROM")) {
            throw PgState.FEATURE_NOT_SUPPORTED.error("Sluice has no COPY FROM. LOAD INTO fills a warehouse's table.");
        }
        in.expect("TO");
        if (!in.accept("STDOUT")) {
            throw PgState.INSUFFICIENT_PRIVILEGE.error(
                    "COPY reaches no file or program on the server. Copy TO STDOUT, as psql's \\copy does.");
        }
        in.accept("WITH");
        Map<String, List<String>> given = new HashMap<>();
        if (in.sees("(")) {
            in.parenthesizedList(CopyCommand::option).forEach(option -> add(option, given));
        } else {
            while (!ClientCommands.atEnd(in)) {
                add(oldOption(in), given);
            }
        }
        return Optional.of(new CopyCommand(SluiceStatementCommand.query(query, "COPY"), options(given)));
    }

    private static String tableQuery(TokenCursor in) {
        int start = in.at().offset();
        in.qualifiedName();
        if (ClientCommands.atEnd(in)) {
            throw in.unexpected();
        }
        String table = in.at().sql().substring(start, in.at().offset());
        List<String> columns = in.sees("(") ? in.parenthesizedList(CopyCommand::writtenName) : List.of("*");
        return "SELECT " + String.join(", ", columns) + " FROM " + table;
    }

    private static String writtenName(TokenCursor in) {
        String written = in.peek().written();
        in.name();
        return written;
    }

    private static Map.Entry<String, List<String>> option(TokenCursor in) {
        String name = in.label();
        if (!KNOWN.contains(name)) {
            throw PgState.SYNTAX_ERROR.error("COPY TO has no option \"" + name + "\".");
        }
        if (name.equals("force_quote")) {
            return Map.entry(name, in.accept("*") ? List.of("*") : in.parenthesizedList(TokenCursor::label));
        }
        boolean bare = name.equals("header") && (in.sees(",") || in.sees(")"));
        return Map.entry(name, List.of(bare ? "on" : ClientCommands.constant(in)));
    }

    private static Map.Entry<String, List<String>> oldOption(TokenCursor in) {
        if (in.sees("CSV") || in.sees("BINARY")) {
            return Map.entry("format", List.of(in.label()));
        }
        if (in.accept("HEADER")) {
            return Map.entry("header", List.of("on"));
        }
        if (in.accept("FORCE", "QUOTE")) {
            return Map.entry("force_quote", in.accept("*") ? List.of("*") : in.list(TokenCursor::label));
        }
        if (!in.peek().isAny(Set.of("DELIMITER", "NULL", "QUOTE", "ESCAPE", "ENCODING"))) {
            throw in.unexpected();
        }
        String name = in.label();
        in.accept("AS");
        return Map.entry(name, List.of(ClientCommands.constant(in)));
    }

    private static void add(Map.Entry<String, List<String>> option, Map<String, List<String>> given) {
        if (given.put(option.getKey(), option.getValue()) != null) {
            throw PgState.SYNTAX_ERROR.error("COPY's " + option.getKey() + " is given twice.");
        }
    }

    private static CopyOptions options(Map<String, List<String>> given) {
        BinaryOperator<String> value =
                (name, standard) -> given.getOrDefault(name, List.of(standard)).get(0);
        CopyOptions.CopyFormat layout = Enums.getIfPresent(
                        CopyOptions.CopyFormat.class,
                        value.apply("format", "text").toUpperCase(Locale.ROOT))
                .toJavaUtil()
                .orElseThrow(() -> invalid("COPY's format is text, csv or binary."));
        boolean csv = layout == CopyOptions.CopyFormat.CSV;
        boolean header = (Boolean) Casts.tryCast(value.apply("header", "off"), DataType.BOOLEAN)
                .orElseThrow(() -> PgState.SYNTAX_ERROR.error("COPY's header is true or false."));
        if (layout == CopyOptions.CopyFormat.BINARY && (given.containsKey("delimiter") || given.containsKey("null"))) {
            throw PgState.SYNTAX_ERROR.error("A binary COPY has no delimiter or null.");
        }
        if (layout == CopyOptions.CopyFormat.BINARY && header) {
            throw PgState.FEATURE_NOT_SUPPORTED.error("A binary COPY has no header.");
        }
        if (!csv && Stream.of("quote", "escape", "force_quote").anyMatch(given::containsKey)) {
            throw PgState.FEATURE_NOT_SUPPORTED.error("COPY's quote, escape and force_quote are only for CSV.");
        }
        char delimiter = character(value.apply("delimiter", csv ? "," : "\t"));
        char quote = character(value.apply("quote", "\""));
        char escape = character(value.apply("escape", String.valueOf(quote)));
        String nullText = value.apply("null", csv ? "" : "\\N");
        String taken = "\r\n" + (csv ? quote : "\\.abcdefghijklmnopqrstuvwxyz0123456789");
        if (taken.indexOf(delimiter) >= 0) {
            throw invalid("COPY's delimiter could not be told from the data.");
        }
        if (CharMatcher.anyOf("\r\n" + delimiter + (csv ? quote : "")).matchesAnyOf(nullText)) {
            throw invalid("COPY's null may not hold a line break, the delimiter or the quote.");
        }
        Optional<ClientEncoding> encoding = Optional.ofNullable(given.get("encoding"))
                .map(name -> ClientEncoding.named(name.get(0))
                        .orElseThrow(
                                () -> invalid("COPY's encoding is one of " + List.of(ClientEncoding.values()) + ".")));
        return new CopyOptions(
                layout,
                header,
                delimiter,
                nullText,
                quote,
                escape,
                given.getOrDefault("force_quote", List.of()),
                encoding);
    }

    private static char character(String text) {
        if (text.length() != 1 || text.charAt(0) >= 0x80) {
            throw PgState.FEATURE_NOT_SUPPORTED.error(
                    "COPY's delimiter, quote and escape are each one ASCII character.");
        }
        return text.charAt(0);
    }

    private static PgError invalid(String message) {
        return PgState.INVALID_PARAMETER_VALUE.error(message);
    }

    @Override
    public CommandOutcome run(ClientSession session, List<PgParameter> values) {
        return new CommandOutcome.Copy(query.rows(session, values), options);
    }
}
