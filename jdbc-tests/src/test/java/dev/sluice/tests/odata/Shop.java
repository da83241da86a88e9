package dev.sluice.tests.odata;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;

/** Tables whose contents follow from their row numbers, for tests that must run without the corpus. */
public final class Shop {
    public static final int ITEMS = 113;
    public static final List<String> SHELVES = List.of("A", "b", "C/1", "empty");

    private Shop() {}

    /** Item n has the price n, lies on shelf n mod 3, and has no price and no shelf if n is a multiple of 10. */
    public static EntityCatalog catalog() {
        EntitySet items = EntitySet.generated(
                "Items",
                List.of(
                        new Column("Id", DataType.INTEGER, false),
                        Column.of("Name", DataType.VARCHAR),
                        Column.of("Code", DataType.VARCHAR),
                        Column.of("Price", DataType.decimal(9, 2)),
                        Column.of("Share", DataType.REAL),
                        Column.of("Added", DataType.INSTANT),
                        Column.of("Sold", DataType.BOOLEAN),
                        Column.of("Serial", DataType.BIGINT)),
                List.of("Id"),
                ITEMS,
                n -> new Object[] {
                    n,
                    (n % 2 == 0 ? "item " : "ITEM ") + n / 2,
                    n % 10 == 0 ? null : SHELVES.get(n % 3),
                    n % 10 == 0 ? null : BigDecimal.valueOf(n * 100L, 2),
                    n % 4 * 0.15f,
                    Instant.parse("2026-01-01T00:00:00Z").plusMillis(n * 250L),
                    n % 3 == 0,
                    (1L << 53) + n
                });
        EntitySet shelves = EntitySet.generated(
                "Shelves", List.of(new Column("Code", DataType.VARCHAR, false)), List.of("Code"), SHELVES.size(), n ->
                        new Object[] {SHELVES.get(n)});
        return new EntityCatalog(
                List.of(items, shelves), EntityNavigation.between("Shelves", "Items", "Code", "Shelf"));
    }

    public static ODataTestService start(int version) {
        return version == 4 ? ODataTestService.v4(catalog()) : ODataTestService.v2(catalog());
    }
}
