package dev.sluice.tests.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import dev.sluice.tests.feed.ChangingService;
import dev.sluice.tests.feed.FeedDialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads that follow an OData service's feed of changes. */
abstract class FeedCases extends LoadCases {
    FeedCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MERGE INCREMENTAL                                   | TRUE                       | 3
            MERGE INCREMENTAL OPTIONS (delete_missing = 'mark') | _sluice_deleted_at IS NULL | 5
            HISTORY INCREMENTAL                                 | _sluice_valid_to IS NULL   | 6
            """)
    void theTableFollowsTheFeedAndThenAnExpiredLink(String mode, String live, String kept, @TempDir Path folder)
            throws Exception {
        String settings = warehouse.settings().entrySet().stream()
                .map(setting -> setting.getKey() + ": '" + setting.getValue().replace("'", "''") + "'")
                .collect(joining(", "));
        try (ChangingService service = new ChangingService(FeedDialect.MINIMAL);
                Connection sluice = DriverManager.getConnection(service.configure(folder, settings))) {
            String load = statement(mode, service.query());
            String current = "SELECT id, name, amount FROM wh." + table + " WHERE " + live + " ORDER BY id";
            IntStream.range(0, 4).forEach(key -> service.put(key, "first", key));
            Sql.update(sluice, load);

            service.put(1, "it's changed", 1);
            service.put(4, "new", 4);
            service.delete(2);
            service.wholeReads.set(0);
            Sql.update(sluice, load);
            assertThat(service.wholeReads).hasValue(0);
            assertThat(Sql.rows(sluice, current)).isEqualTo(service.contents(0));

            service.delete(3);
            service.expireLinks();
            Sql.update(sluice, load);
            assertThat(Sql.rows(sluice, current)).isEqualTo(service.contents(0));
            assertThat(Sql.text(sluice, "SELECT COUNT(*) FROM wh." + table)).isEqualTo(kept);
            assertThat(Sql.rows(sluice, "SELECT inserted, updated, deleted FROM sys.loads WHERE target = ?", table))
                    .containsExactly("4|0|0", "1|1|1", "0|0|1");
        }
    }
}
