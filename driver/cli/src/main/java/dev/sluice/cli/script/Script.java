package dev.sluice.cli.script;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.List;

/** SQL text, split at the semicolons that are not in quotes or comments. */
public record Script(List<WrittenStatement> statements) {
    /**
     * One statement as it is written.
     *
     * @param comments those before it, each line ended
     */
    public record WrittenStatement(String sql, String comments, ScriptPosition start) {}

    /** The file's name is for messages, and is empty for text from elsewhere. */
    public static Script parse(String file, String source) {
        String text = source.replaceAll("\\r\\n?", "\n");
        List<ScriptToken> tokens = new ArrayList<>(ScriptToken.significant(text));
        tokens.add(new ScriptToken(ScriptToken.ScriptTokenKind.SYMBOL, ";", text.length()));
        List<WrittenStatement> statements = new ArrayList<>();
        ScriptPosition position = new ScriptPosition(file, 1, 1);
        int previousStart = 0;
        int first = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (!tokens.get(i).is(";")) {
                continue;
            }
            if (first < i) {
                int start = tokens.get(first).start();
                position = position.after(text.substring(previousStart, start));
                statements.add(new WrittenStatement(
                        text.substring(start, tokens.get(i - 1).end()),
                        text.substring(first == 0 ? 0 : tokens.get(first - 1).end(), start)
                                .stripLeading(),
                        position));
                previousStart = start;
            }
            first = i + 1;
        }
        return new Script(statements);
    }

    /** Makes every statement ready to run, or throws one error that lists each missing parameter and syntax error. */
    public List<BoundStatement> bind(ScriptArguments arguments) {
        ScriptBinder binder = new ScriptBinder(arguments);
        List<BoundStatement> steps = statements.stream()
                .flatMap(statement -> binder.bind(statement).stream())
                .toList();
        List<String> mistakes = binder.mistakes();
        if (!mistakes.isEmpty()) {
            throw new SluiceException(
                    ErrorCode.SYNTAX,
                    String.join("\n", mistakes) + (statements.size() > 1 ? "\nNothing was run." : ""));
        }
        return steps;
    }

    /** The names of the parameters that the script uses. */
    public List<String> parameters() {
        return statements.stream()
                .flatMap(statement -> ScriptPlaceholder.in(statement.sql()).stream())
                .map(ScriptPlaceholder::name)
                .distinct()
                .toList();
    }
}
