package dev.sluice.spi.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlFileTest {
    @Test
    void keepsScalarsAsTypedAndKeysInOrder(@TempDir Path folder) throws IOException {
        Path path = Files.writeString(
                folder.resolve("a.yaml"), "\uFEFF# café\r\nz: 007\r\nb: no # why\r\né: [1.50, 'null']\r\nd:\r\n");
        YamlFile file = YamlFile.read(path);
        YamlNode root = file.root();
        assertThat(root.entries().keySet()).containsExactly("z", "b", "é", "d");
        assertThat(root.get("Z").text()).contains("007");
        assertThat(root.get("b").text()).contains("no");
        assertThat(root.get("é").items()).map(item -> item.text().orElseThrow()).containsExactly("1.50", "null");
        assertThat(root.get("é").line()).isEqualTo(4);
        assertThat(root.get("d").kind()).isEqualTo(YamlNode.YamlKind.EMPTY);
        assertThat(file.version(1)).isEqualTo(1);
        file.check();
    }

    @Test
    void reportsEveryMistakeInTheOrderOfTheFile() {
        YamlFile file = YamlFile.parse("a.yaml", """
                a:
                  size: big
                  pasword: hunter2
                  size: 2
                b: [1]
                """);
        file.root().get("b").text();
        YamlNode a = file.root().get("a").allowing("size", "password", "url");
        a.get("size").integer(1, 9);
        a.get("url").required("the address");
        assertThatThrownBy(file::check).hasMessage("""
                There are 5 mistakes:
                a.yaml:1: a.url: This is missing: the address.
                a.yaml:2: a.size: This must be a whole number from 1 to 9.
                a.yaml:3: a.pasword: There is no such field. Did you mean password?
                a.yaml:4: a.size: This is given twice, first on line 2.
                a.yaml:5: b: This must be a single value. If it starts with { or [, put it in quotes.""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: *hunter2",
                "password: !hunter2",
                "password: !!hunter2",
                "password: @hunter2",
                "password: \"hunter2\\q\"",
                "password: \"hunter2\\UFFFFFFFF\"",
                "password: 'hunter2",
                "password: hunter2: x",
                "password:hunter2",
                "password: hunter2\u0001",
                "\tpassword: hunter2",
                "x: {password:hunter2}",
                "x: {password: a,hunter2}",
                "x: {password: hunter2"
            })
    void neverQuotesABrokenLine(String line) {
        assertThatThrownBy(() -> {
                    YamlFile file = YamlFile.parse("a.yaml", "a: 1\n" + line + "\nb: 2\n");
                    file.root().get("x").allowing("password");
                    file.root()
                            .get("password")
                            .text()
                            .ifPresent(text -> assertThat(text).isEmpty());
                    file.check();
                })
                .isInstanceOf(SluiceException.class)
                .hasMessageStartingWith("a.yaml:2: ")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void expandsAliasesAndMergeKeys() {
        YamlNode root = YamlFile.parse("a.yaml", "a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}")
                .root();
        assertThat(root.get("b").get("x").text()).contains("1");
        assertThat(root.get("b").get("y").text()).contains("3");
    }

    @Test
    void refusesWhatIsTooDeepOrTooLarge(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> YamlFile.parse("a.yaml", "[".repeat(5000))).hasMessageContaining("50 levels");
        assertThatThrownBy(() -> YamlFile.parse("a.yaml", "a: &a [*a]")).hasMessageContaining("50 levels");
        StringBuilder doubling = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            doubling.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
        }
        assertThatThrownBy(() -> YamlFile.parse("a.yaml", doubling.toString())).hasMessageContaining("a million");
        Path large = Files.write(folder.resolve("large.yaml"), new byte[TextFiles.MAX_BYTES + 1]);
        assertThatThrownBy(() -> YamlFile.read(large)).hasMessageContaining("8 MiB");
    }

    @Test
    void refusesANewerVersionAndOtherEncodings(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> YamlFile.parse("a.yaml", "version: 2").version(1))
                .hasMessageStartingWith("a.yaml:1: version: This release of Sluice reads up to version 1.");
        Path latin = Files.writeString(folder.resolve("a.yaml"), "a: café", ISO_8859_1);
        assertThatThrownBy(() -> YamlFile.read(latin)).hasMessageContaining("Save it as UTF-8");
    }
}
