package dev.sluice.tests.contract;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

class ODataV4ContractTest extends HttpSourceContract {
    ODataTestService service(EntityCatalog catalog) {
        return ODataTestService.v4(catalog);
    }

    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        EntitySet items = new EntitySet(
                "items",
                List.of(
                        new Column("id", DataType.BIGINT, false),
                        new Column("s", DataType.VARCHAR, false),
                        Column.of("n", DataType.INTEGER),
                        new Column("ts", DataType.INSTANT, false)),
                List.of("id"),
                Item.ALL.stream()
                        .map(item -> new Object[] {item.id(), item.s(), item.n(), item.ts()})
                        .toList());
        ODataTestService service = closing(service(EntityCatalog.of(items)).pageSize(100));
        return Map.of("type", "odata", "url", service.url(), "proxy", tap(service.url()));
    }

    @Override
    protected Set<Ability> abilities() {
        return EnumSet.complementOf(EnumSet.of(Ability.AGGREGATE));
    }
}
