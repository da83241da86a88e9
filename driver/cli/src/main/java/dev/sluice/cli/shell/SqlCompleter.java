package dev.sluice.cli.shell;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.sluice.cli.output.TerminalText;
import dev.sluice.cli.script.ScriptToken;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, schemas, tables, and the columns of the tables that the entry names. */
final class SqlCompleter implements Completer {
    /** How long a press of Tab waits for names. Those that come later are there for the next press. */
    private static final long PATIENCE_MILLIS = 300;

    private static final List<String> KEYWORDS = Splitter.on(' ')
            .splitToList("AND APPEND AS ASC AVG BETWEEN BY CASE CAST COALESCE COUNT CREATE CROSS DATE DESC DISTINCT"
                    + " ELSE END EXCEPT EXECUTE EXISTS EXPLAIN FALSE FROM FULL GROUP HAVING IN INCREMENTAL INNER"
                    + " INTERSECT INTERVAL INTO IS JOIN LEFT LIKE LIMIT LOAD LOOKBACK MAX MERGE METADATA MIN NOT NULL"
                    + " OFFSET ON OPTIONS OR ORDER OVER PARTITION REFRESH REPLACE RIGHT SELECT SUM TABLE THEN"
                    + " TIMESTAMP TRUE UNION USING VALUES VIEW WHEN WHERE WITH");

    private static final Set<String> BEFORE_TABLE = Set.of("from", "join", "into", "columns", "tables", "schemas");

    private final NameCache names;
    private final Supplier<Set<String>> reserved = Suppliers.memoize(() -> Set.copyOf(Commands.reservedWords()));

    SqlCompleter(NameCache names) {
        this.names = names;
    }

    @Override
    public void complete(LineReader reader, ParsedLine entry, List<Candidate> candidates) {
        List<ScriptToken> before = ScriptToken.significant(
                entry.line().substring(0, entry.cursor() - entry.word().length()));
        if (before.isEmpty()) {
            Arrays.stream(ShellCommand.values()).forEach(command -> candidates.add(new Candidate(command.word())));
            KEYWORDS.forEach(keyword -> candidates.add(new Candidate(keyword)));
            return;
        }
        List<String> qualifier = DottedName.qualifier(before);
        int lead = before.size() - 2 * qualifier.size() - 1;
        boolean tableWanted =
                lead >= 0 && BEFORE_TABLE.contains(Names.fold(before.get(lead).text()));
        Map<String, List<String>> tables = tableWanted ? Map.of() : tablesIn(ScriptToken.significant(entry.line()));

        List<CompletableFuture<List<String>>> lists = new ArrayList<>();
        tables.forEach((alias, table) -> {
            if (qualifier.isEmpty() || qualifier.get(qualifier.size() - 1).equalsIgnoreCase(alias)) {
                lists.add(names.columns(table));
            }
        });
        if (lists.isEmpty()) {
            lists.add(names.tables(qualifier));
        }
        CompletableFuture<List<String>> schemas = names.schemas(qualifier);
        CompletableFuture.allOf(schemas, CompletableFuture.allOf(lists.toArray(CompletableFuture[]::new)))
                .thenApply(unused -> true)
                .completeOnTimeout(false, PATIENCE_MILLIS, MILLISECONDS)
                .join();

        schemas.getNow(List.of()).forEach(schema -> offer(schema, ".", entry, candidates));
        lists.forEach(list -> list.getNow(List.of()).forEach(name -> offer(name, "", entry, candidates)));
        if (qualifier.isEmpty() && !tableWanted && !entry.word().isEmpty()) {
            KEYWORDS.forEach(keyword -> candidates.add(new Candidate(keyword)));
        }
    }

    /** What follows each FROM and JOIN, under its own name and under the word after it, which may be an alias. */
    private static Map<String, List<String>> tablesIn(List<ScriptToken> tokens) {
        Map<String, List<String>> tables = new HashMap<>();
        for (int i = 0; i < tokens.size(); i++) {
            List<String> table = tokens.get(i).is("from") || tokens.get(i).is("join")
                    ? DottedName.from(tokens, i + 1)
                    : List.<String>of();
            if (!table.isEmpty()) {
                tables.put(table.get(table.size() - 1), table);
                tokens.stream()
                        .skip(i + 2L * table.size())
                        .filter(token -> !token.is("as"))
                        .findFirst()
                        .ifPresent(alias -> tables.putIfAbsent(alias.name(), table));
            }
        }
        return tables;
    }

    /** A name comes from a service, so one that could drive the terminal is left out. */
    private void offer(String name, String suffix, ParsedLine entry, List<Candidate> candidates) {
        if (TerminalText.escape(name).equals(name)) {
            boolean plain = name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")
                    && !reserved.get().contains(name.toUpperCase(Locale.ROOT))
                    && !entry.word().startsWith("\"");
            String text = (plain ? name : ScriptToken.quote(name)) + suffix;
            candidates.add(new Candidate(text, text, null, null, null, null, suffix.isEmpty()));
        }
    }
}
