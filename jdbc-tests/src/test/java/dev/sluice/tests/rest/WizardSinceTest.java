package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.file.Files;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever an API makes of a bound, loads through the wizard's profile end with the API's own rows. */
class WizardSinceTest extends CommandFixture {
    private static final Instant START = Instant.parse("2024-03-01T00:00:00Z");

    private record Item(int id, Instant created, Instant updated, String title) {}

    private final Map<Integer, Item> items = new ConcurrentSkipListMap<>();

    /** How the API reads its parameter, and what it compares that with. */
    private volatile String behaviour = "";

    private boolean passes(Item item, String bound) {
        Instant time = behaviour.contains("created") ? item.created : item.updated;
        String local = bound.substring(0, Math.min(19, bound.length()));
        return switch (behaviour.split(" ", 2)[0]) {
            case "ignores" -> true;
            case "offset" -> !time.isBefore(OffsetDateTime.parse(bound).toInstant());
            case "exclusive" -> time.isAfter(OffsetDateTime.parse(bound).toInstant());
            case "equal" -> time.equals(OffsetDateTime.parse(bound).toInstant());
            case "epoch" -> time.getEpochSecond() >= Long.parseLong(bound);
            case "zoneless" -> !time.isBefore(LocalDateTime.parse(bound).toInstant(ZoneOffset.ofHours(-8)));
            case "day" -> !time.isBefore(LocalDate.parse(bound).atStartOfDay().toInstant(ZoneOffset.ofHours(-8)));
            case "window" ->
                !time.isBefore(Instant.parse(bound))
                        && time.isBefore(Instant.parse(bound).plus(Duration.ofDays(30)));
            default ->
                !time.isBefore(LocalDateTime.parse(local)
                        .toInstant(ZoneOffset.of(behaviour.split(" ", 2)[0])));
        };
    }

    /** 12 rows, made five days apart. Some have been edited since, or all a fixed time after, or none. */
    private void serve(String param, String history, boolean showsCreation) {
        for (int id = 0; id < 12; id++) {
            Instant created = START.plus(Duration.ofDays(5L * id));
            Duration age = switch (history) {
                case "edited" -> Duration.ofDays(id % 4 == 1 ? 32 : 0);
                case "fixed" -> Duration.ofHours(3);
                default -> Duration.ZERO;
            };
            items.put(id, new Item(id, created, created.plus(age), "old"));
        }
        api.on("/t", call -> {
            String bound = call.query(URLEncoder.encode(param, UTF_8));
            try {
                call.reply(items.values().stream()
                        .filter(item -> bound == null || passes(item, bound))
                        .skip(call.number("offset", 0))
                        .limit(6)
                        .map(item -> "{'id': %s, 'title': '%s', %s'updated_at': '%s'}"
                                .formatted(
                                        item.id,
                                        item.title,
                                        showsCreation ? "'created_at': '" + item.created + "', " : "",
                                        item.updated))
                        .collect(joining(",", "[", "]")));
            } catch (DateTimeException | NumberFormatException e) {
                call.reply(400, "{}".getBytes(UTF_8));
            }
        });
    }

    /** Loads, edits the oldest row a second after the newest change, and loads again. Gives the second load's requests. */
    private List<String> loadsEveryChange() throws Exception {
        connect(profile());
        String load = "LOAD INTO copy MERGE INCREMENTAL BY updated_at SELECT * FROM t";
        update(load);
        Instant latest =
                Collections.max(items.values().stream().map(Item::updated).toList());
        items.put(0, new Item(0, START, latest.plusSeconds(1), "edited"));
        items.put(12, new Item(12, latest, latest, "new"));
        api.calls.clear();
        update(load);
        assertThat(rows("SELECT id, title FROM warehouse.copy ORDER BY id"))
                .isEqualTo(items.values().stream()
                        .map(item -> item.id + "|" + item.title)
                        .toList());
        return api.targets();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            updated_since    | offset          | edited | true  | op: ">="}
            since            | exclusive       | edited | true  | op: ">"}
            since            | offset          | edited | false | op: ">="}
            updated_at[gte]  | offset          | fresh  | false | op: ">="}
            modified_after   | offset          | fixed  | true  | op: ">="}
            start_time       | epoch           | edited | true  | format: epochSeconds}
            updated_since    | -08:00          | edited | true  | margin: "36h"}
            updated_since    | +13:00          | edited | true  | margin: "36h"}
            updated_since    | zoneless        | edited | true  | format: "yyyy-MM-dd'T'HH:mm:ss"}
            updated_since    | day             | edited | true  | format: yyyy-MM-dd}
            updated_since    | ignores         | edited | true  |
            updated_since    | equal           | edited | true  |
            updated_since    | window          | edited | true  |
            updated_since    | offset created  | edited | true  |
            updated_since    | offset created  | edited | false |
            updated_since    | offset created  | fresh  | true  |
            since            | offset created  | fresh  | false |
            updated_since    | +03:00 created  | fixed  | true  |
            updated_since    | -08:00 created  | edited | true  |
            updated_since    | offset created  | fixed  | false |
            """)
    void aBoundIsWrittenOnlyWhereItLosesNothing(
            String param, String how, String history, boolean showsCreation, String written) throws Exception {
        behaviour = how;
        serve(param, history, showsCreation);
        assertThat(add("/t").text()).contains(written == null ? "Changed since: none found" : written);
        assertThat(Schemas.violations(Schemas.PROFILE, Files.readString(profile())))
                .isEmpty();
        assertThat(loadsEveryChange())
                .allMatch(target -> target.contains(URLEncoder.encode(param, UTF_8)) == (written != null));
    }

    @Test
    void anApiThatIsRightOnlyWhileItsZoneIsUtcMayMove() throws Exception {
        behaviour = "Z";
        serve("updated_since", "edited", true);
        assertThat(add("/t").text()).contains("margin: \"12h\"");
        behaviour = "-12:00";
        assertThat(loadsEveryChange()).allMatch(target -> target.contains("updated_since"));
    }

    @ParameterizedTest
    @CsvSource({"/t?touched_after=2020-01-01T00:00:00Z, --idempotent", "/t, --since=touched_after"})
    void aParameterMayBePastedOrNamed(String path, String option) throws Exception {
        behaviour = "offset";
        serve("touched_after", "edited", true);
        assertThat(add(path, option).text()).contains("Proved: it bounds the rows by updated_at.");
        assertThat(loadsEveryChange()).allMatch(target -> target.contains("touched_after=2024"));
    }

    @Test
    void aGuessThatCrashesTheApiIsSoonGivenUp() {
        api.on("/t", call -> {
            if (call.target().contains("_min")) {
                call.reply(500, "{}".getBytes(UTF_8));
            } else {
                call.reply(items(0, 2).replace("}", ", 'updated_at': '2024-01-01T00:00:00Z'}"));
            }
        });
        assertThat(add("/t", "--set", "retryDelay=1ms").text()).contains("Changed since: none found");
        assertThat(api.targets()).filteredOn(target -> target.contains("_min")).hasSize(2);
    }

    @Test
    void aNamedParameterThatIsNotProvedWritesNothing() {
        behaviour = "offset created";
        serve("since", "fresh", true);
        assertThat(add("/t", "--since", "since").text()).contains("whether by updated_at or by created_at");
        assertThat(profile()).doesNotExist();
    }

    @Test
    void noBoundIsProposedWhereNewRowsHaveNoTimeOfChange() {
        api.on("/t", "[{'id': 1, 'date_updated': '2024-01-01T00:00:00Z'}, {'id': 2, 'date_updated': null}]");
        assertThat(add("/t").text()).contains("Some rows have no date_updated");
        api.on(
                "/t",
                items(0, 2)
                        .replace(
                                "}",
                                ", 'date_created': '2024-01-01T00:00:00Z', 'date_updated': '2024-02-01T00:00:00Z'}"));
        assertThat(sluiceProfile("add", "v", api.url() + "/t", "-p", profile()).text())
                .contains("a new one may have no date_updated");
        api.on(
                "/t",
                "[{'id': 1, 'date_updated': '2024-01-01T00:00:00Z', 'updated_at': '2024-01-01T00:00:00Z'}, {'id': 2, 'updated_at': '2024-01-01T00:00:00Z'}]");
        assertThat(sluiceProfile("add", "u", api.url() + "/t", "-p", profile(), "-y")
                        .text())
                .contains("INCREMENTAL BY updated_at");
    }
}
