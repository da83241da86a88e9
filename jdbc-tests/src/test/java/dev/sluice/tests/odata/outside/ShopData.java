package dev.sluice.tests.odata.outside;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows behind the outside servers, as SQL literals. Each column's values are those that services get wrong. */
final class ShopData {
    static final List<String> CODES =
            texts("ANN", "ann", "O'NEIL", "A,B", "K=V", "A/B", "A B", "A&B+C", "50%", "(X)", "É", "007", "IDLE");

    /** The values of the columns of Orders after Id, in the table's order. */
    static final Map<String, List<String>> ORDER_VALUES = new LinkedHashMap<>();

    static {
        ORDER_VALUES.put("CustomerCode", CODES.subList(0, CODES.size() - 1));
        ORDER_VALUES.put(
                "Note",
                texts(
                        "rush", "Rush", "rush ", "", "it's", "A&B", "1+1=2", "50%_off", "a,b", "x and y", "null",
                        "Größe", "a\\b", "#?/"));
        ORDER_VALUES.put("Paid", List.of("TRUE", "FALSE"));
        ORDER_VALUES.put("Serial", List.of("-1", "0", "9", "10", "4294967296", "9007199254740991"));
        ORDER_VALUES.put("Total", List.of("-0.50", "0.00", "9.99", "10.00", "10.01", "100.00", "1234567.89"));
        ORDER_VALUES.put("Weight", List.of("-2.5E0", "0E0", "1E-7", "1E-1", "2.5E0", "1E1", "1.5E21"));
        ORDER_VALUES.put(
                "Due", List.of("DATE '1969-07-20'", "DATE '2026-01-31'", "DATE '2026-02-01'", "DATE '2026-12-31'"));
        ORDER_VALUES.put(
                "Placed",
                Stream.of(
                                "1999-12-31 23:59:59",
                                "2026-03-01 00:00:00",
                                "2026-03-01 12:00:00",
                                "2026-03-01 12:00:00.25",
                                "2026-03-01 12:00:01")
                        .map(time -> "TIMESTAMP '" + time + "'")
                        .toList());
    }

    static final int ORDERS = 130;

    /** The tables that are large enough to be sliced. Each has a column N beside its key. */
    static final List<String> LARGE_TABLES = List.of("Parts", "Tickets", "Stock");

    static final int LARGE_ROWS = 10_007;

    private ShopData() {}

    /** Makes and fills the tables, in SQL that H2 and DuckDB both take. About one value in six is NULL. */
    static String script() {
        Random random = new Random(17);
        Function<List<String>, String> any =
                values -> random.nextInt(6) == 0 ? "NULL" : values.get(random.nextInt(values.size()));
        return """
                CREATE TABLE Customers (Code VARCHAR PRIMARY KEY, Name VARCHAR, Vip BOOLEAN, Since DATE);
                CREATE TABLE Orders (Id INTEGER PRIMARY KEY, CustomerCode VARCHAR, Note VARCHAR, Paid BOOLEAN, Serial BIGINT,
                    Total DECIMAL(12, 2), Weight DOUBLE PRECISION, Due DATE, Placed TIMESTAMP);
                CREATE TABLE Lines (OrderId INTEGER, Pos INTEGER, Quantity INTEGER, PRIMARY KEY (OrderId, Pos));
                CREATE TABLE Parts (Code VARCHAR PRIMARY KEY, N INTEGER);
                CREATE TABLE Tickets (Id VARCHAR PRIMARY KEY, N INTEGER);
                CREATE TABLE Stock (Site VARCHAR, Item INTEGER, N INTEGER, PRIMARY KEY (Site, Item));
                """
                + large("Parts", n -> CODES.get(n % CODES.size()).replaceFirst("^'", "'" + "aBcD".charAt(n % 4) + n))
                + large("Tickets", n -> "'" + UUID.nameUUIDFromBytes(new byte[] {(byte) n, (byte) (n >> 8)}) + "'")
                + large("Stock", n -> (n % 9 == 0 ? "'north', " : "'south', ") + n * 37 % LARGE_ROWS)
                + insert(
                        "Customers",
                        CODES.stream()
                                .map(code -> code + ", "
                                        + Stream.of("Note", "Paid", "Due")
                                                .map(ORDER_VALUES::get)
                                                .map(any)
                                                .collect(joining(", "))))
                + insert(
                        "Orders",
                        IntStream.range(0, ORDERS)
                                .mapToObj(i -> (1 + i * 37 % ORDERS) + ", "
                                        + ORDER_VALUES.values().stream()
                                                .map(any)
                                                .collect(joining(", "))))
                + insert(
                        "Lines",
                        IntStream.rangeClosed(1, ORDERS)
                                .boxed()
                                .flatMap(order ->
                                        // The first order has more lines than a page.
                                        IntStream.rangeClosed(1, order == 1 ? 50 : order % 3)
                                                .mapToObj(position -> order + ", " + position + ", "
                                                        + any.apply(List.of("0", "1", "5")))));
    }

    private static String large(String table, IntFunction<String> key) {
        return insert(table, IntStream.range(0, LARGE_ROWS).mapToObj(n -> key.apply(n) + ", " + n));
    }

    private static String insert(String table, Stream<String> rows) {
        return rows.collect(joining("),\n(", "INSERT INTO " + table + " VALUES (", ");\n"));
    }

    private static List<String> texts(String... values) {
        return Stream.of(values)
                .map(text -> "'" + text.replace("'", "''") + "'")
                .toList();
    }
}
