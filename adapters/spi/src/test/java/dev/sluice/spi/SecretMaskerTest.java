package dev.sluice.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.config.SecretMasker;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskerTest {
    private static final String ALPHABET = "abcdefXYZ0123456789\"\\'/+=&%<> ;#éß漢";

    /** Ways in which a service, or a library on the way, writes text. */
    private static final List<UnaryOperator<String>> ESCAPES = List.of(
            text -> text,
            text -> text.replace("\\", "\\\\").replace("\"", "\\\""),
            text -> text.replace("\\", "\\\\").replace("\"", "\\\"").replace("/", "\\/"),
            text -> each(text, c -> c > 126 || "\"\\<>&'".indexOf(c) >= 0, "\\u%04X"),
            text -> text.replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace("\"", "&quot;")
                    .replace("'", "&#039;"),
            text -> each(text, c -> !Character.isLetterOrDigit(c) || c > 126, "&#x%x;"),
            text -> URLEncoder.encode(text, UTF_8).replace("+", "%20"),
            text -> text.replace("'", "''"),
            text -> text.replace("\"", "\"\""));

    private final SecretMasker masker = new SecretMasker();

    private static String each(String text, IntPredicate escaped, String format) {
        return text.chars()
                .mapToObj(c -> escaped.test(c) ? format.formatted(c) : Character.toString(c))
                .collect(joining());
    }

    private static String secret(Random random) {
        return random.ints(6 + random.nextInt(40), 0, ALPHABET.length())
                .mapToObj(i -> ALPHABET.substring(i, i + 1))
                .collect(joining("", "k", "7"));
    }

    @Test
    void hidesGeneratedSecretsUnderAnyTwoEscapes() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String secret = secret(random);
            SecretMasker own = new SecretMasker();
            own.add(secret);
            String inner = random.nextInt(9) == 0
                    ? URLEncoder.encode(secret, UTF_8)
                    : ESCAPES.get(random.nextInt(ESCAPES.size())).apply(secret);
            String echo = ESCAPES.get(random.nextInt(ESCAPES.size())).apply(inner);
            assertThat(own.mask("no [" + echo + "] here"))
                    .as(secret + " as " + echo)
                    .isEqualTo("no [***] here");
        }
    }

    @Test
    void hidesGeneratedSecretsInsideBase64AndHexadecimal() {
        Random random = new Random(2);
        for (int i = 0; i < 300; i++) {
            String secret = secret(random);
            SecretMasker own = new SecretMasker();
            own.add(secret);
            byte[] pair = ("ab:".substring(i % 3) + secret + ":").getBytes(UTF_8);
            for (String echo : List.of(
                    Base64.getEncoder().encodeToString(pair),
                    Base64.getUrlEncoder().encodeToString(pair),
                    HexFormat.of().withUpperCase().formatHex(pair))) {
                assertThat(own.mask(echo)).as(secret).matches(".{0,6}\\*\\*\\*.{0,6}");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dG9rZW4tb25l=c2ln             | bad token dG9rZW4tb25l      | bad token ***
            dG9rZW4tb25lLg==              | bad token dG9rZW4tb25lLg    | bad token ***
            sk_live_51Habcdefghijklmnopqr | key sk_live_51Habcdefgh...  | key ***...
            sk_live_51Habcdefghijklmnopqr | keys start with sk_live_    | keys start with sk_live_
            Tr0ub4dor-and-3               | TR0UB4DOR-AND-3 is wrong    | *** is wrong
            postgres                      | PostgreSQL refused postgres | PostgreSQL refused ***
            """)
    void hidesPartsOfASecretButNotOrdinaryWords(String secret, String text, String shown) {
        masker.add(secret);
        assertThat(masker.mask(text)).isEqualTo(shown);
    }

    @Test
    void hidesAShortSecretOnlyInAServicesWords() {
        masker.add("pw");
        masker.addSignature("c00kie");
        assertThat(masker.maskEcho("pw, upwards, c00kie")).isEqualTo("***, upwards, ***");
        assertThat(masker.mask("the table pw")).isEqualTo("the table pw");
    }

    @Test
    void hidesOverlappingSecretsOfSeveralSourcesWhole() {
        SecretMasker other = new SecretMasker();
        masker.include(other);
        masker.add("first-1-shared");
        other.add("shared-2-second");
        assertThat(masker.mask("<first-1-shared-2-second>")).isEqualTo("<***>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:duckdb:a.db;s3_region=eu;s3_secret_access_key=wJal/K7 #MDENG;threads=2",
                "jdbc:postgresql://host/db?password=wJal%2FK7%20%23MDENG&ssl=true",
                "mysql://ada:wJal%2FK7%20%23MDENG@host/db"
            })
    void learnsTheSecretsInAUrl(String url) {
        Settings settings =
                Settings.parse(List.of(Setting.text("url", "")), Map.of("url", url), ErrorCode.CONFIGURATION);
        assertThat(settings.masker().mask("Cannot open " + url))
                .doesNotContain("wJal", "MDENG")
                .contains(url.substring(0, 10));
        assertThat(settings.masker().mask("bad key wJal/K7 #MDENG")).isEqualTo("bad key ***");
    }
}
