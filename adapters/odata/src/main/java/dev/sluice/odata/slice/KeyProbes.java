package dev.sluice.odata.slice;

import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.SizeProbes;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Small requests about a read's keys. The read can do without each of them, so the failure of one is not the read's. */
record KeyProbes(ScanContext scan, SlicePlan plan) {
    /** The most rows that a probe asks for, and so the most that are looked at if {@code $top} is ignored. */
    static final int SAMPLE_ROWS = 32;

    /** The first keys at an address. None if the service does not answer, or sends a row with no whole key. */
    List<List<Object>> keysAt(ODataAddress address) {
        List<@Nullable Object[]> rows = orElse(new PageChain(scan, plan.collection(), address)::sample, List.of());
        List<List<Object>> keys = plan.keysOf(rows.subList(0, Math.min(rows.size(), SAMPLE_ROWS)));
        return keys.stream().allMatch(key -> key.size() == plan.keyLength()) ? keys : List.of();
    }

    /** The same for several addresses, side by side. */
    List<List<List<Object>>> keysAt(List<ODataAddress> addresses) {
        Map<ODataAddress, List<List<Object>>> found = new ConcurrentHashMap<>();
        scan.sideBySide(addresses, address -> found.put(address, keysAt(address)));
        return addresses.stream()
                .map(address -> found.getOrDefault(address, List.of()))
                .toList();
    }

    /** The number of rows as the service gives it, which may be a cap. */
    OptionalLong count() {
        return orElse(new SizeProbes(scan, plan.collection(), plan.all())::count, OptionalLong.empty());
    }

    private <T> T orElse(Supplier<T> probe, T otherwise) {
        try {
            return probe.get();
        } catch (SluiceException e) {
            scan.execution().checkRunning();
            return otherwise;
        }
    }
}
