package dev.sluice.demo;

import static dev.sluice.spi.DataType.BOOLEAN;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.INTEGER;
import static dev.sluice.spi.DataType.SMALLINT;
import static dev.sluice.spi.DataType.varchar;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A made-up wholesaler of food, whose tables are named as Northwind's are. */
final class TradingCompany {
    private static final int ORDERS = 2_345;
    private static final int FIRST_ORDER = 10_001;
    private static final Instant OPENING = Instant.parse("2025-01-06T08:00:00Z");
    private static final DataType MONEY = DataType.decimal(10, 2);

    private record Range(String category, List<String> products) {}

    private record Town(String name, String country) {}

    private static final List<Range> RANGES = List.of(
            new Range("Beverages", List.of("Green Tea", "Cold Brew", "Apfelschorle", "Ginger Beer", "Café de Olla")),
            new Range("Condiments", List.of("Dijon Mustard", "Chili Oil", "Mango Chutney", "Tamari")),
            new Range("Confections", List.of("Marzipan", "Turrón", "Salted Liquorice", "Shortbread")),
            new Range("Dairy", List.of("Comté", "Bergkäse", "Pecorino", "Skyr", "Crème Fraîche")),
            new Range("Grains", List.of("Rye Crispbread", "Soba", "Arborio Rice", "Polenta")),
            new Range("Seafood", List.of("Smoked Mackerel", "Gravlax", "Anchovies", "Nori")));
    private static final List<Town> TOWNS = List.of(
            new Town("Berlin", "Germany"),
            new Town("Köln", "Germany"),
            new Town("München", "Germany"),
            new Town("Lyon", "France"),
            new Town("Nantes", "France"),
            new Town("São Paulo", "Brazil"),
            new Town("Malmö", "Sweden"),
            new Town("Osaka", "Japan"),
            new Town("Leeds", "UK"),
            new Town("Portland", "USA"),
            new Town("Austin", "USA"));
    private static final List<String> NAMES =
            List.of("Alder", "Birch", "Cedar", "Harbour", "Juniper", "Linden", "Meadow", "Orchard", "Willow");
    private static final List<String> TRADES = List.of("Bistro", "Deli", "Grocers", "Kitchen", "Market", "Pantry");

    private final Random random = new Random(7);
    private final EntitySet categories = set("Categories", key("CategoryID", INTEGER), text("CategoryName"));
    private final EntitySet products = set(
            "Products",
            key("ProductID", INTEGER),
            text("ProductName"),
            Column.of("CategoryID", INTEGER),
            Column.of("UnitPrice", MONEY),
            Column.of("UnitsInStock", SMALLINT),
            Column.of("Discontinued", BOOLEAN));
    private final EntitySet customers =
            set("Customers", key("CustomerID", varchar(5)), text("CompanyName"), text("City"), text("Country"));
    private final EntitySet orders = set(
            "Orders",
            key("OrderID", INTEGER),
            Column.of("CustomerID", varchar(5)),
            Column.of("OrderDate", INSTANT),
            Column.of("ShippedDate", INSTANT),
            Column.of("Freight", MONEY),
            text("ShipCity"),
            text("ShipCountry"));
    private final EntitySet details = set(
            "Order_Details",
            key("OrderID", INTEGER),
            key("ProductID", INTEGER),
            Column.of("UnitPrice", MONEY),
            Column.of("Quantity", SMALLINT),
            Column.of("Discount", DataType.decimal(3, 2)));

    private TradingCompany() {}

    static EntityCatalog generate() {
        TradingCompany company = new TradingCompany();
        company.stockShelves();
        company.findCustomers();
        company.takeOrders();
        return new EntityCatalog(
                List.of(company.categories, company.products, company.customers, company.orders, company.details),
                Stream.of(
                                EntityNavigation.between("Categories", "Products", "CategoryID", "Category"),
                                EntityNavigation.between("Customers", "Orders", "CustomerID", "Customer"),
                                EntityNavigation.between("Orders", "Order_Details", "OrderID", "Order"),
                                EntityNavigation.between("Products", "Order_Details", "ProductID", "Product"))
                        .flatMap(List::stream)
                        .toList());
    }

    private void stockShelves() {
        for (Range range : RANGES) {
            int category = categories.rows().size() + 1;
            add(categories, category, range.category());
            for (String name : range.products()) {
                int id = products.rows().size() + 1;
                add(products, id, name, category, money(60), (short) random.nextInt(120), random.nextInt(9) == 0);
            }
        }
    }

    private void findCustomers() {
        for (String name : NAMES) {
            for (String trade : TRADES) {
                Town town = TOWNS.get(random.nextInt(TOWNS.size()));
                String id = (name.substring(0, 3) + trade.substring(0, 2)).toUpperCase(Locale.ROOT);
                add(customers, id, name + " " + trade, town.name(), town.country());
            }
        }
    }

    private void takeOrders() {
        Instant ordered = OPENING;
        for (int id = FIRST_ORDER; id < FIRST_ORDER + ORDERS; id++) {
            @Nullable
            Object[] customer =
                    customers.rows().get(random.nextInt(customers.rows().size()));
            ordered = ordered.plusSeconds(random.nextInt(50_000));
            Instant shipped = random.nextInt(40) == 0 ? null : ordered.plus(Duration.ofHours(random.nextInt(4, 200)));
            add(orders, id, customer[0], ordered, shipped, money(250), customer[2], customer[3]);
            for (int index = random.nextInt(12); index < products.rows().size(); index += random.nextInt(1, 20)) {
                @Nullable Object[] product = products.rows().get(index);
                BigDecimal discount = BigDecimal.valueOf(5L * Math.max(0, random.nextInt(-4, 4)), 2);
                add(details, id, product[0], product[3], (short) random.nextInt(1, 60), discount);
            }
        }
    }

    private BigDecimal money(int below) {
        return BigDecimal.valueOf(random.nextInt(150, below * 100), 2);
    }

    private static void add(EntitySet set, @Nullable Object... row) {
        set.rows().add(row);
    }

    private static EntitySet set(String name, Column... columns) {
        List<String> key = Arrays.stream(columns)
                .filter(column -> !column.nullable())
                .map(Column::name)
                .toList();
        return new EntitySet(name, List.of(columns), key, new ArrayList<>());
    }

    private static Column key(String name, DataType type) {
        return new Column(name, type, false);
    }

    private static Column text(String name) {
        return Column.of(name, varchar(40));
    }
}
