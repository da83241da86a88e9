package dev.sluice.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.CarrierService;
import dev.sluice.tests.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The job in examples/nightly, against the demo's two services. */
class NightlyTest extends Project {
    private static final Path EXAMPLE = Cli.ROOT.resolve("examples/nightly");
    private static final String SHIPMENTS =
            "SELECT OrderID, OrderDate, Freight, CompanyName, Country, Scans, Delivered FROM wh.shipments ORDER BY 1";

    /** The carrier has scanned a parcel once, twice or three times, by its number, and the third is the delivery. */
    private static final String FROM_THE_SOURCE = """
            SELECT OrderID, OrderDate, Freight, CompanyName, Country, MOD(OrderID, 3) + 1, MOD(OrderID, 3) = 2 AS done
            FROM Orders JOIN Customers USING (CustomerID)
            WHERE OrderDate >= '2025-01-25' AND OrderDate < :until ORDER BY 1""";

    @Test
    void runTwiceItGivesTheSameTable() throws IOException {
        try (CarrierService carrier = new CarrierService()) {
            Files.copy(EXAMPLE.resolve("carrier.yaml"), folder.resolve("carrier.yaml"));
            Files.writeString(
                    configuration,
                    Files.readString(EXAMPLE.resolve("sluice.yaml"))
                            .replace("${TRADING_URL}", service.url())
                            .replace("${CARRIER_URL}", carrier.url()));
            assertThat(night("--param=day=2025-02-01", "--dry-run")).contains("Checked 5 of 5");
            assertThat(files()).doesNotContain("warehouse.duckdb");

            List<String> expected = rows(FROM_THE_SOURCE, "until=2025-02-02");
            assertThat(expected).hasSize(24);
            for (int run = 0; run < 2; run++) {
                night("--param=day=2025-02-01");
                assertThat(rows(SHIPMENTS)).isEqualTo(expected);
            }

            assertThat(night("--param=day=2025-02-05", "--dry-run")).contains("Checked 5 of 5");
            night("--param=day=2025-02-05");
            assertThat(rows(SHIPMENTS))
                    .hasSizeGreaterThan(expected.size())
                    .isEqualTo(rows(FROM_THE_SOURCE, "until=2025-02-06"));
            assertThat(rows("SELECT * FROM wh.open_shipments ORDER BY 1"))
                    .isNotEmpty()
                    .isEqualTo(rows(
                            "SELECT Country, COUNT(*), SUM(Freight) FROM (" + FROM_THE_SOURCE
                                    + ") WHERE NOT done GROUP BY 1 ORDER BY 1",
                            "until=2025-02-06"));
        }
    }

    private String night(String... options) throws IOException {
        Cli result = run(Files.readString(EXAMPLE.resolve("nightly.sql")), options);
        assertThat(result.status()).as(result.err()).isZero();
        return result.err();
    }
}
