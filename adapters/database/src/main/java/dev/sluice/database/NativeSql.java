package dev.sluice.database;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.stream.Collectors.toSet;

import dev.sluice.spi.config.Secret;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement in a database's own SQL, and what its words tell without parsing it. Each answer errs towards the
 * statement having effects.
 */
public final class NativeSql {
    private static final Pattern INERT = Pattern.compile(
            "--[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z)|'[^']*+'|\"[^\"]*+\"|`[^`]*+`"
                    + "|(?<![\\p{L}\\d_$])(\\$(?:[\\p{L}_][\\p{L}\\d_]*+)?\\$).*?(?:\\1|\\z)",
            Pattern.DOTALL);

    /** After an escaped or a tripled quote, where a string ends depends on the database. */
    private static final Pattern AMBIGUOUS = Pattern.compile("\\\\['\"`]|'''|\"\"\"");

    private static final Pattern FIRST_WORD = Pattern.compile("(?:[\\s({]|#.*)*+(\\w*)");
    private static final Pattern WRITES =
            Pattern.compile("\\b(insert|update|delete|merge|into|nextval|next\\s+value)\\b", CASE_INSENSITIVE);
    private static final Pattern CALLED = Pattern.compile("(?<![\\p{L}\\d_$])([\\p{L}\\d_$]++)\"?\\s*+\\(");
    private static final Pattern CREDENTIALS = Pattern.compile(
            "passw|pwd|secret|credential|token|identified|(access|api|private)_?key|://[^/\\s]*@", CASE_INSENSITIVE);
    private static final Set<String> QUERIES = Set.of("select", "with", "values", "table", "from");
    private static final Set<String> CALLS = Set.of("call", "exec", "execute");
    private static final Set<String> REPORTS = Set.of("show", "describe", "summarize", "pivot", "unpivot");

    private final Engine.Statement statement;

    /** The text with spaces for comments and quotes for whatever is quoted, so that each word keeps its place. If
     * databases may differ on those, as they do on nested comments, it is the text itself. */
    private final String words;

    private final String firstWord;

    public NativeSql(Engine.Statement statement) {
        this.statement = statement;
        String bare = INERT.matcher(statement.sql())
                .replaceAll(found -> (isComment(found.group()) ? " " : "'")
                        .repeat(found.group().length()));
        boolean nests = INERT.matcher(statement.sql())
                .results()
                .anyMatch(
                        found -> found.group().startsWith("/*") && found.group().indexOf("/*", 2) >= 0);
        this.words = nests || AMBIGUOUS.matcher(statement.sql()).find() ? statement.sql() : bare;
        Matcher first = FIRST_WORD.matcher(nests ? words : bare);
        this.firstWord = first.lookingAt() ? Names.fold(first.group(1)) : "";
    }

    public Engine.Statement statement() {
        return statement;
    }

    public List<@Nullable Object> arguments() {
        return statement.arguments();
    }

    /** The text without its closing semicolon. It may end in a comment. */
    public String body() {
        return statement.sql().substring(0, end());
    }

    /** Whether this is surely one statement. A driver may run all but the last of several just to prepare them. */
    public boolean isSingle() {
        return words.lastIndexOf(';', end() - 1) < 0;
    }

    /** Whether this is one query, which has no effects unless a function that it calls has. */
    public boolean isQuery() {
        return isSingle()
                && QUERIES.contains(firstWord)
                && !WRITES.matcher(words).find();
    }

    public boolean isCall() {
        return CALLS.contains(firstWord);
    }

    /** Whether a read-only transaction can contain it. Others could end the transaction, or write a file. */
    public boolean mayOnlyRead() {
        return isSingle() && (QUERIES.contains(firstWord) || REPORTS.contains(firstWord) || isCall());
    }

    /** Whether it has a {@code ?} but no arguments, so that the mark can only be an operator. */
    public boolean hasStrayMark() {
        return arguments().isEmpty() && words.contains("?");
    }

    /** In lower case, every name that may be a function's. */
    public Set<String> functions() {
        return CALLED.matcher(statement.sql())
                .results()
                .map(found -> Names.fold(found.group(1)))
                .collect(toSet());
    }

    /** The text for a log. If it speaks of credentials, it stops at its first string. */
    public static String redact(String sql) {
        if (!CREDENTIALS.matcher(sql).find()) {
            return sql;
        }
        return sql.replaceFirst("(?is)(['$]|identified\\b).*", Matcher.quoteReplacement(Secret.MASK));
    }

    private int end() {
        int end = words.length();
        while (end > 0 && (words.charAt(end - 1) == ';' || Character.isWhitespace(words.charAt(end - 1)))) {
            end--;
        }
        return end;
    }

    private static boolean isComment(String inert) {
        return inert.startsWith("--") || inert.startsWith("/*");
    }
}
