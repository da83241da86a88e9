package dev.sluice.spi.run;

import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.List;

/**
 * How much each statement of a connection may hold.
 *
 * @param memory the bytes of heap past which its rows go to disk, even if the pool has more
 * @param spill the most bytes that it may have on disk at once
 */
public record StatementLimits(long memory, long spill) {
    public static final Setting<Long> MEMORY = Setting.size(
            "queryMemory", "the heap that one statement's sorts, groups and joins may fill before they spill to disk");
    public static final Setting<Long> SPILL = Setting.size(
                    "spillLimit", "the most that one query may spill to java.io.tmpdir. With 0, it fails instead")
            .withDefault("10GB");
    public static final List<Setting<?>> SETTINGS = List.of(MEMORY, SPILL);

    public static StatementLimits of(Settings settings) {
        return new StatementLimits(settings.find(MEMORY).orElse(Long.MAX_VALUE), settings.get(SPILL));
    }
}
