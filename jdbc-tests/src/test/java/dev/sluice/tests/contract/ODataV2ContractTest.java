package dev.sluice.tests.contract;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.tests.odata.ODataTestService;

class ODataV2ContractTest extends ODataV4ContractTest {
    @Override
    ODataTestService service(EntityCatalog catalog) {
        return ODataTestService.v2(catalog);
    }
}
