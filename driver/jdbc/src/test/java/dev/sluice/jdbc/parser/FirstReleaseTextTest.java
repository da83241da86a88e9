package dev.sluice.jdbc.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FirstReleaseTextTest {
    @Test
    void isWhatThatReleasePrinted() throws IOException {
        List<String> lines = Resources.readLines(getClass().getResource("first-release.txt"), UTF_8);
        assertThat(lines).hasSize(17);
        for (int i = 1; i < lines.size(); i += 2) {
            Command.LoadCommand load = (Command.LoadCommand)
                    Commands.parse("LOAD INTO x " + lines.get(i)).command();
            assertThat(load.text().asOfFirstRelease())
                    .contains(lines.get(i + 1).replace("\\n", System.lineSeparator()));
        }
    }
}
