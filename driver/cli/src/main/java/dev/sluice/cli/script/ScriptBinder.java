package dev.sluice.cli.script;

import dev.sluice.jdbc.parser.Commands;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds and parses a script's statements. It notes each mistake and carries on, so that all are reported at once. */
final class ScriptBinder {
    private final ScriptArguments arguments;
    private final List<String> mistakes = new ArrayList<>();
    private final Set<String> reported = new HashSet<>();

    ScriptBinder(ScriptArguments arguments) {
        this.arguments = arguments;
    }

    List<String> mistakes() {
        return mistakes;
    }

    Optional<BoundStatement> bind(Script.WrittenStatement written) {
        String text = withPlainSpaces(written.sql());
        StringBuilder sql = new StringBuilder();
        List<@Nullable Object> values = new ArrayList<>();
        List<SourceMap.Edit> edits = new ArrayList<>();
        int copied = 0;
        for (ScriptPlaceholder placeholder : ScriptPlaceholder.in(text)) {
            Object value = value(placeholder, written);
            int start = sql.append(text, copied, placeholder.start()).length();
            if (placeholder.quoted()) {
                // The spaces keep the name from joining a quoted neighbour.
                sql.append(' ').append(ScriptToken.quote(Values.toText(value))).append(' ');
            } else {
                sql.append('?');
                values.add(value);
            }
            edits.add(new SourceMap.Edit(placeholder, start, sql.length()));
            copied = placeholder.end();
        }
        SourceMap source =
                new SourceMap(written, sql.append(text, copied, text.length()).toString(), edits);
        try {
            Commands.Parsed parsed = Commands.parse(source.sql());
            if (parsed.parameterCount() == values.size()) {
                return Optional.of(new BoundStatement(source, values, parsed.command()));
            }
            mistakes.add(source.locate("Nothing gives a value to ?. Name the parameter, as in :day."));
        } catch (SluiceException e) {
            mistakes.add(source.locate(e.getMessage()));
        } catch (StackOverflowError e) {
            mistakes.add(source.locate("The statement is nested too deeply."));
        }
        return Optional.empty();
    }

    /** The parameter's value. If it has none, this notes the mistake and gives a dummy, so that parsing can go on. */
    private Object value(ScriptPlaceholder placeholder, Script.WrittenStatement written) {
        String name = placeholder.name();
        Object value = arguments.values().get(name);
        String problem;
        if (value == null) {
            problem = "The parameter " + name + " has no value. Give it with --param, or under params in sluice.yaml."
                    + Names.suggestion(name, arguments.values().keySet());
        } else if (placeholder.quoted() && !Values.toText(value).matches("\\P{Cc}+")) {
            problem = "The parameter " + name + " cannot be a name, as it is empty or has a control character.";
        } else {
            return value;
        }
        if (reported.add(Names.fold(name))) {
            mistakes.add(written.start()
                    .after(written.sql().substring(0, placeholder.start()))
                    .atColumn(problem));
        }
        return "?";
    }

    /** SQL that is pasted from a web page has no-break spaces between its words, which the parser does not know. */
    private static String withPlainSpaces(String sql) {
        StringBuilder plain = new StringBuilder();
        for (ScriptToken token : ScriptToken.scan(sql)) {
            plain.append(
                    token.kind() == ScriptToken.ScriptTokenKind.SPACE
                            ? token.text().replaceAll("[^\\n]", " ")
                            : token.text());
        }
        return plain.toString();
    }
}
