package dev.sluice.tests.odata;

import static dev.sluice.spi.DataType.BOOLEAN;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.INTEGER;
import static dev.sluice.spi.DataType.REAL;
import static dev.sluice.spi.DataType.SMALLINT;
import static dev.sluice.spi.DataType.VARCHAR;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Corpus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Microsoft's Northwind rows from the corpus, typed as its OData service types them. */
public final class Northwind {
    private static final Pattern FIELD =
            Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|([^,\r\n]*))(?:,|(\r?\n|\\z))");

    private Northwind() {}

    /** Skips the test if no corpus was given. */
    public static EntityCatalog catalog() {
        return new EntityCatalog(
                List.of(
                        set("Categories", 1),
                        set("Customers", 1),
                        set("Employees", 1),
                        set("Order_Details", 2),
                        set("Orders", 1),
                        set("Products", 1),
                        set("Regions", 1),
                        set("Shippers", 1),
                        set("Suppliers", 1),
                        set("Territories", 1)),
                Stream.of(
                                EntityNavigation.between("Categories", "Products", "CategoryID", "Category"),
                                EntityNavigation.between("Suppliers", "Products", "SupplierID", "Supplier"),
                                EntityNavigation.between("Customers", "Orders", "CustomerID", "Customer"),
                                EntityNavigation.between("Employees", "Orders", "EmployeeID", "Employee"),
                                EntityNavigation.between("Orders", "Order_Details", "OrderID", "Order"),
                                EntityNavigation.between("Products", "Order_Details", "ProductID", "Product"),
                                EntityNavigation.between("Regions", "Territories", "RegionID", "Region"),
                                List.of(new EntityNavigation(
                                        "Employees", "Employee1", "ReportsTo", "Employees", "EmployeeID", false)))
                        .flatMap(List::stream)
                        .toList());
    }

    private static EntitySet set(String name, int keyLength) {
        List<List<String>> lines = csv(name);
        List<String> names = lines.get(0);
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(i -> new Column(names.get(i), type(names.get(i)), i >= keyLength))
                .toList();
        List<Object[]> rows = new ArrayList<>();
        for (List<String> line : lines.subList(1, lines.size())) {
            rows.add(IntStream.range(0, columns.size())
                    .mapToObj(i -> line.get(i) == null
                            ? null
                            : value(line.get(i), columns.get(i).type()))
                    .toArray());
        }
        return new EntitySet(name, columns, names.subList(0, keyLength), rows);
    }

    private static DataType type(String column) {
        return switch (column) {
            case "CustomerID" -> DataType.varchar(5);
            case "TerritoryID" -> DataType.varchar(20);
            case "ReportsTo", "ShipVia" -> INTEGER;
            case "Freight", "UnitPrice" -> DataType.decimal(19, 4);
            case "Quantity", "UnitsInStock", "UnitsOnOrder", "ReorderLevel" -> SMALLINT;
            case "Discount" -> REAL;
            case "Discontinued" -> BOOLEAN;
            default -> column.endsWith("ID") ? INTEGER : column.endsWith("Date") ? INSTANT : VARCHAR;
        };
    }

    private static Object value(String text, DataType type) {
        return switch (type.kind()) {
            case INTEGER -> Integer.valueOf(text);
            case SMALLINT -> Short.valueOf(text);
            case DECIMAL -> new BigDecimal(text).setScale(type.scale());
            case REAL -> Float.valueOf(text);
            case BOOLEAN -> Boolean.valueOf(text);
            case INSTANT -> Instant.parse(text);
            default -> text;
        };
    }

    /** An empty field without quotes is null. */
    private static List<List<String>> csv(String name) {
        String text;
        try {
            text = Files.readString(Corpus.path("northwind/" + name + ".csv"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<List<String>> lines = new ArrayList<>();
        List<String> line = new ArrayList<>();
        for (Matcher field = FIELD.matcher(text); field.find() && field.start() < text.length(); ) {
            String bare = field.group(2);
            line.add(bare == null ? field.group(1).replace("\"\"", "\"") : bare.isEmpty() ? null : bare);
            if (field.group(3) != null) {
                lines.add(line);
                line = new ArrayList<>();
            }
        }
        return lines;
    }
}
