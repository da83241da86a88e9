package dev.sluice.cli.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.spi.DataType;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTextTest {
    private static final List<String> PIECES = List.of(
            "a", "é", "😀", " ", ":", ": ", "#", " #", "\"", "'", "\\", "\n", "\t", "\r", "\u0085", "\u2028", "\uFEFF",
            "\0", "{", "}", "[", "]", ",", "&", "*", "!", "|", ">", "%", "-", "?", "<<", "~", "/", "007", "1.5", "null",
            "true");

    @Test
    void anyTextSurvivesWritingAndReading() {
        Random random = new Random(6);
        for (int i = 0; i < 1000; i++) {
            String text = String.join(
                    "",
                    random.ints(1 + random.nextInt(3), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .toList());
            if (!text.isBlank()) {
                Param param = Param.variable(
                        text,
                        new RequestSlot(RequestPart.QUERY, text),
                        false,
                        DataType.VARCHAR,
                        Optional.of(JsonNodes.FACTORY.textNode(text)));
                RequestSpec request = new RequestSpec(
                        RequestSpec.Method.POST,
                        "/t",
                        Optional.of(JsonNodes.FACTORY.objectNode().put(text, text)),
                        List.of(param),
                        false);
                Endpoint endpoint = Endpoint.of(text, "", request)
                        .withColumns(List.of(
                                RecordField.of(text, JsonNodes.ROOT.appendProperty(text), DataType.decimal(9, 2))));
                assertThat(Profile.parse("p", ProfileWriter.append("p", "endpoints:", endpoint))
                                .endpoints())
                        .containsExactly(endpoint);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "endpoints: {}\n",
                "endpoints:\n# none yet\nname: x",
                "---\nendpoints:\n  a: {path: /a}\n...\n",
                "endpoints:\n  a:\n    path: /a\n    description: |\n      # text\n\n"
            })
    void appendsHoweverTheFileEnds(String text) {
        Endpoint added =
                Profile.parse("p", "endpoints: {z: {path: /z}}").endpoints().get(0);
        List<Endpoint> before = Profile.parse("p", text).endpoints();
        List<Endpoint> after =
                Profile.parse("p", ProfileWriter.append("p", text, added)).endpoints();
        assertThat(after).hasSize(before.size() + 1).containsAll(before).endsWith(added);
    }

    @Test
    void namesWhatPastingFromAWebPageBringsIn() {
        assertThatThrownBy(() -> Profile.parse("p", "version:\u00a01\nendpoints:\n"))
                .hasMessageContaining("p:1: This line has a no-break");
        assertThatThrownBy(() -> Profile.parse("p", "```yaml\nendpoints:\n```\n"))
                .hasMessageContaining("p:1: This is Markdown's fence");
    }

    @Test
    void refusesToAppendInsideBraces() {
        String text = "endpoints: {a: {path: /a}}\n";
        Endpoint added =
                Profile.parse("p", "endpoints: {z: {path: /z}}").endpoints().get(0);
        assertThatThrownBy(() -> ProfileWriter.append("p", text, added)).hasMessageContaining("cannot be added");
    }

    @Test
    void aDamagedProfileGivesOnlyLocatedMistakes() throws IOException {
        String original = Files.readString(Path.of("../../examples/github.yaml"));
        Random random = new Random(6);
        int refused = 0;
        for (int i = 0; i < 1500; i++) {
            int at = random.nextInt(original.length() - 9);
            String damaged = original.substring(0, at)
                    + PIECES.get(random.nextInt(PIECES.size()))
                    + original.substring(at + random.nextInt(9));
            try {
                Profile.parse("p", damaged);
            } catch (SluiceException e) {
                assertThat(e.getMessage()).containsPattern("p:\\d+: ");
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 1400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HH:mm", "yyyy-MM", "yyyy-MM-dd hh:mm", "YYYY-MM-dd", "yyyy-mm-dd", "epochDays"})
    void refusesATimeFormatThatWouldChangeATime(String pattern) {
        assertThatThrownBy(() -> TimeFormat.of(pattern)).hasMessageContaining("a pattern with a whole date");
    }
}
