package dev.sluice.tests.load.bigquery;

import static dev.sluice.tests.load.bigquery.Refusal.require;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads GoogleSQL by its lexical rules, and writes it as DuckDB's SQL. */
final class GoogleSql {
    static final String NAME = "`(?:[^`\\\\\\n\\r]++|\\\\.)++`";
    static final String TEXT = "'(?:[^'\\\\\\n\\r]++|\\\\.)*+'";
    static final String TABLE = "`" + BigQueryFake.PROJECT + "`\\.(" + NAME + ")\\.(" + NAME + ")";

    private static final Pattern STATEMENT = Pattern.compile("\\G\\s*+(IF [^;]+ THEN RAISE USING MESSAGE = " + TEXT
            + "; END IF|(?:" + NAME + "|" + TEXT + "|[^;'`\"]++)++)(?:;|$)");
    private static final Pattern LIKE = Pattern.compile(" LIKE " + TEXT);
    private static final Pattern TOKEN = Pattern.compile(TABLE + "|(" + NAME + ")|(?:BIG)?NUMERIC '([-\\d.]+)'|(" + TEXT
            + ")('?)|(?<=, )(HOUR|DAY|MONTH|YEAR)(?=\\))|([A-Za-z_]\\w*)(\\(\\d?)?");

    /** DuckDB has 38 digits in all, so here BIGNUMERIC has 20 before the point and 18 after. */
    static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("BOOL", "BOOLEAN"),
            Map.entry("INT64", "BIGINT"),
            Map.entry("NUMERIC", "DECIMAL(38,9)"),
            Map.entry("BIGNUMERIC", "DECIMAL(38,18)"),
            Map.entry("FLOAT64", "DOUBLE"),
            Map.entry("STRING", "VARCHAR"),
            Map.entry("JSON", "JSON"),
            Map.entry("BYTES", "BLOB"),
            Map.entry("DATE", "DATE"),
            Map.entry("TIME", "TIME"),
            Map.entry("DATETIME", "TIMESTAMP"),
            Map.entry("TIMESTAMP", "TIMESTAMP WITH TIME ZONE"));

    private static final Set<String> FOREIGN_WORDS =
            Set.of("VARCHAR", "TEXT", "DOUBLE", "REAL", "BLOB", "BINARY", "ZONE", "ILIKE", "COMMENT", "TEMPORARY");

    private GoogleSql() {}

    static List<String> split(String script) {
        List<String> statements = new ArrayList<>();
        Matcher statement = STATEMENT.matcher(script);
        for (int end = 0; end < script.length(); end = statement.end()) {
            require(statement.find(), "Syntax error at " + script.substring(end));
            statements.add(statement.group(1));
        }
        return statements;
    }

    /** Calls {@code mention} with the dataset and the name of each table. */
    static String translate(String sql, BiConsumer<String, String> mention) {
        return TOKEN.matcher(LIKE.matcher(sql).replaceAll("$0 ESCAPE '\\\\\\\\'"))
                .replaceAll(token -> {
                    String written;
                    if (token.group(1) != null) {
                        mention.accept(unquote(token.group(1)), unquote(token.group(2)));
                        written = name(unquote(token.group(1))) + "." + name(unquote(token.group(2)));
                    } else if (token.group(3) != null) {
                        written = name(unquote(token.group(3)));
                    } else if (token.group(4) != null) {
                        written = token.group(4);
                    } else if (token.group(5) != null) {
                        require(
                                token.group(6).isEmpty(),
                                "Syntax error: concatenated string literals must be separated");
                        written = "'" + unquote(token.group(5)).replace("'", "''") + "'";
                    } else if (token.group(7) != null) {
                        written = "'" + token.group(7) + "'";
                    } else {
                        String word = token.group(8);
                        String opening = token.group(9) == null ? "" : token.group(9);
                        boolean zoned = opening.equals("(") && word.matches("DATE|DATETIME|TIMESTAMP");
                        require(!FOREIGN_WORDS.contains(word), "Syntax error: unexpected " + word);
                        require(
                                !TYPES.containsKey(word) || opening.isEmpty() || zoned,
                                "Parameterized types are not allowed in CAST expressions");
                        written = (word.equals("COLLATE")
                                        ? "collated"
                                        : zoned ? "in_" + word : TYPES.getOrDefault(word, word))
                                + opening;
                    }
                    return Matcher.quoteReplacement(written);
                });
    }

    static String unquote(String quoted) {
        return Pattern.compile("\\\\(.)")
                .matcher(quoted.substring(1, quoted.length() - 1))
                .replaceAll(escape -> {
                    int index = "nrt\\'\"`?".indexOf(escape.group(1));
                    require(index >= 0, "Illegal escape sequence: " + escape.group());
                    return Matcher.quoteReplacement("\n\r\t\\'\"`?".substring(index, index + 1));
                });
    }

    static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
