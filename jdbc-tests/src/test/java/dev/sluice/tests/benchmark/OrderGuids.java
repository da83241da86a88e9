package dev.sluice.tests.benchmark;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Random GUIDs as the orders' keys, stored in SQL Server's order. */
final class OrderGuids {
    /** The last group weighs most, then the fourth, and then the bytes of the first three from last to first. */
    private static final Comparator<UUID> SQL_SERVER = Comparator.<UUID, Long>comparing(
                    guid -> Long.rotateLeft(guid.getLeastSignificantBits(), 16), Long::compareUnsigned)
            .thenComparing(guid -> Long.reverseBytes(guid.getMostSignificantBits()), Long::compareUnsigned);

    private final List<UUID> guids;
    private final List<String> texts;

    OrderGuids(int rows) {
        Random random = new Random(1);
        guids = Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()))
                .limit(rows)
                .sorted(SQL_SERVER)
                .toList();
        texts = guids.stream().map(UUID::toString).toList();
    }

    String get(int index) {
        return texts.get(index);
    }

    /** How many keys are below a GUID, or perhaps equal to it. */
    int countBelow(String guid, boolean orEqual) {
        int found = Collections.binarySearch(guids, UUID.fromString(guid), SQL_SERVER);
        return found < 0 ? -found - 1 : orEqual ? found + 1 : found;
    }
}
