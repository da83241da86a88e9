package dev.sluice.tests.tools;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.odata.ODataTestService;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** The service that the tools are pointed at. Order n is for customer n mod 3, and its total is n and a quarter. */
public final class Office {
    public static final int ORDERS = 1_000;

    private Office() {}

    public static ODataTestService start() {
        EntitySet customers = EntitySet.generated(
                "Customers",
                List.of(new Column("CustomerId", DataType.INTEGER, false), Column.of("Name", DataType.varchar(40))),
                List.of("CustomerId"),
                3,
                n -> new Object[] {n, List.of("Ann", "Bülent", "千代").get(n)});
        EntitySet orders = EntitySet.generated(
                "Orders",
                List.of(
                        new Column("Id", DataType.BIGINT, false),
                        Column.of("CustomerId", DataType.INTEGER),
                        Column.of("Total", DataType.decimal(9, 2)),
                        Column.of("Rate", DataType.ANY_DECIMAL),
                        Column.of("Placed", DataType.INSTANT)),
                List.of("Id"),
                ORDERS,
                n -> new Object[] {
                    (long) n,
                    n % 3,
                    BigDecimal.valueOf(n * 100L + 25, 2),
                    BigDecimal.valueOf(n + 1, 7),
                    Instant.parse("2026-01-01T00:00:00.000123Z").plusSeconds(n)
                });
        return ODataTestService.v4(new EntityCatalog(
                        List.of(customers, orders),
                        EntityNavigation.between("Customers", "Orders", "CustomerId", "Customer")))
                .pageSize(100);
    }

    /** Writes a sluice.yaml whose first source is the service, as {@code office}, and whose other lines are given. */
    public static Path configure(Path folder, ODataTestService service, String rest) throws IOException {
        return Files.writeString(
                folder.resolve("sluice.yaml"),
                "sources:\n  office: {type: odata, url: '" + service.url() + "'}\n" + rest);
    }
}
