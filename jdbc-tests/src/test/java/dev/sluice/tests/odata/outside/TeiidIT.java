package dev.sluice.tests.odata.outside;

import dev.sluice.tests.tools.OutsideProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Teiid 16's OData 4 server, from Maven Central, over H2. */
class TeiidIT extends OutsideServerSuite {
    @Override
    ProcessBuilder server(Path folder) throws Exception {
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx400m",
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=UTC",
                "-cp",
                OutsideProject.build("teiid", folder, OutsideProject.REPOSITORY),
                "TeiidServer",
                Files.writeString(folder.resolve("shop.sql"), ShopData.script()).toString());
    }

    /** Teiid names the way down a foreign key after the child table and the constraint. */
    @Override
    String inServersNames(String query) {
        return query.replaceAll("\\bCustomers_Orders\\b", "Customers_Orders_Customer")
                .replaceAll("\\bOrders_Lines\\b", "Orders_Lines_Parent");
    }

    @Test
    void functionsGetTheirArguments() throws Exception {
        Map<String, String> calls = new LinkedHashMap<>();
        values("Note").forEach(note -> calls.put("WithNote(" + note + ")", "Note = " + note));
        values("Placed").forEach(time -> calls.put("PlacedAfter(" + time + ")", "Placed > " + time));
        values("Weight")
                .forEach(weight -> calls.put(
                        "Heavier(" + weight + ", FALSE, DATE '2026-02-01')",
                        "Weight > " + weight + " AND NOT Paid AND Due <= DATE '2026-02-01'"));
        values("Total").forEach(total -> calls.put("Dearer(" + total + ", 9)", "Total > " + total + " AND Serial > 9"));
        values("Serial").forEach(serial -> calls.put("Dearer(0, " + serial + ")", "Total > 0 AND Serial > " + serial));

        Map<String, String> queries = new LinkedHashMap<>();
        calls.forEach((call, condition) -> queries.put(
                "SELECT Id, Total FROM TABLE(odata." + call + ")", "SELECT Id, Total FROM Orders WHERE " + condition));
        compare(queries);
    }

    private static List<String> values(String column) {
        return ShopData.ORDER_VALUES.get(column);
    }
}
