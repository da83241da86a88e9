package dev.sluice.odata.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.odata.model.CsdlAnnotations;
import dev.sluice.odata.model.CsdlReader;
import dev.sluice.odata.model.EntityShape;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.odata.model.ServiceModel;
import dev.sluice.odata.model.TypeFlattener;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.UrlDialect;
import dev.sluice.odata.vendor.ODataVendor;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.run.MemoryPool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyLedgerTest {
    private final MemoryPool pool = new MemoryPool(1 << 20);
    private final Execution execution = new Execution(new Execution.Listener() {}, pool);

    private KeyLedger ledger(String keyType) throws IOException {
        String metadata = """
                <Edmx Version="4.0"><DataServices><Schema Namespace="N">
                <EntityType Name="T"><Property Name="Id" Type="%s"/></EntityType></Schema></DataServices></Edmx>""".formatted(keyType);
        ServiceModel model = CsdlReader.read(new ByteArrayInputStream(metadata.getBytes(UTF_8)));
        EntityShape shape = TypeFlattener.shape(model, model.type("N.T"), List.of("Id"), false);
        return new KeyLedger(
                execution,
                new CollectionPlan(
                        new UrlDialect(ODataVersion.V4, 1000, 4, ODataVendor.STANDARD),
                        new ODataResource("Things", "N.T", true, shape, true, CsdlAnnotations.NONE),
                        new ScanRequest(List.of(), List.of(), Optional.empty(), Pushdown.SAFE),
                        null));
    }

    private static List<Object[]> rows(int from, int to, IntFunction<Object> key) {
        return IntStream.range(from, to)
                .mapToObj(n -> new Object[] {key.apply(n)})
                .toList();
    }

    @Test
    void integersThatLieCloseTogetherAreAllKeptInLittleRoom() throws IOException {
        try (KeyLedger ledger = ledger("Edm.Int64")) {
            assertThat(ledger.keepNew(rows(-100_000, 100_000, n -> (long) n))).hasSize(200_000);
            assertThat(ledger.keepNew(rows(-100_002, 100_001, n -> (long) n)))
                    .extracting(row -> row[0])
                    .containsExactly(-100_002L, -100_001L, 100_000L);
            assertThat(ledger.isComplete()).isTrue();
        }
        assertThat(pool.reserved()).isZero();
    }

    @Test
    void pastItsShareOfMemoryItStillNoticesRecentRepeatsAndRaisesNoFalseAlarm() throws IOException {
        try (KeyLedger ledger = ledger("Edm.String")) {
            assertThat(ledger.keepNew(rows(0, 500_000, n -> "key " + n))).hasSize(500_000);
            assertThat(ledger.isComplete()).isFalse();
            assertThat(pool.reserved()).isLessThan(pool.limit() / 4);
            assertThat(ledger.keepNew(rows(0, 100, n -> "key " + n))).isEmpty();
            assertThat(ledger.keepNew(rows(499_990, 500_000, n -> "key " + n))).isEmpty();
        }
    }
}
