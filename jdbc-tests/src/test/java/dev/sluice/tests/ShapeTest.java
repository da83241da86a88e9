package dev.sluice.tests;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the shape that docs/architecture.md describes. */
class ShapeTest {
    private static final Pattern DATABASE =
            Pattern.compile("(?i)postgres|redshift|duck_?db|big_?query|sqlite|mysql|maria_?db|snowflake");

    private static final Pattern COMMENT_OR_TEXT = Pattern.compile(
            "(?s)(\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)')|/\\*.*?\\*/|//[^\\n]*");

    @Test
    void noTwoMainClassesShareAName() throws IOException {
        Map<Path, List<Path>> byName = mainSources("adapters", "planner", "loader", "driver").stream()
                .filter(file -> !file.endsWith("package-info.java"))
                .collect(groupingBy(Path::getFileName));
        assertThat(byName.values().stream().filter(files -> files.size() > 1)).isEmpty();
    }

    /** A comment may name one, and so may VERSION(), since Sluice's SQL takes its meaning from PostgreSQL's. */
    @Test
    void sharedCodeNamesNoDatabase() throws IOException {
        List<String> mentions = new ArrayList<>();
        for (Path file : mainSources("loader", "planner", "adapters/database")) {
            COMMENT_OR_TEXT
                    .matcher(Files.readString(file))
                    .replaceAll("$1")
                    .lines()
                    .filter(DATABASE.asPredicate())
                    .filter(line -> !line.contains("VERSION() text"))
                    .forEach(line -> mentions.add(file.getFileName() + ": " + line.strip()));
        }
        assertThat(mentions).isEmpty();
    }

    private static List<Path> mainSources(String... folders) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String folder : folders) {
            try (Stream<Path> files = Files.walk(Cli.ROOT.resolve(folder))) {
                List<Path> found = files.filter(file -> Cli.ROOT
                                .relativize(file)
                                .toString()
                                .replace('\\', '/')
                                .matches(".*/src/main/java/.*\\.java"))
                        .toList();
                assertThat(found).as(folder).isNotEmpty();
                sources.addAll(found);
            }
        }
        return sources;
    }
}
