package dev.sluice.odata.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.sluice.odata.payload.EntityLayout.Structure;
import dev.sluice.odata.payload.EntityLayout.ValueSlot;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which property followed which in one reply, since rows nearly always repeat the order of the row before.
 * Matching the expected name against the input is far cheaper than decoding a name and looking it up.
 */
final class PropertyOrder {
    /** An open type's rows may never repeat a name. */
    private static final int MOST_NAMES = 4_096;

    /** A name that has come in an object. */
    static final class SeenProperty {
        final SerializableString name;

        /** Its column, if it is a plain value whose name is spelt as the metadata has it. */
        final @Nullable ValueSlot value;

        /** What came after it last time. */
        @Nullable
        SeenProperty next;

        private SeenProperty(String name, @Nullable ValueSlot value) {
            this.name = new SerializedString(name);
            this.value = value;
        }
    }

    /** Stands before the first property. */
    final SeenProperty start = new SeenProperty("", null);

    private final Structure structure;
    private final Map<String, SeenProperty> seen = new HashMap<>();

    PropertyOrder(Structure structure) {
        this.structure = structure;
    }

    /** Notes that a name came where another was expected. */
    SeenProperty follow(SeenProperty previous, String name) {
        SeenProperty property = seen.get(name);
        if (property == null) {
            boolean plain = structure.receive(name) instanceof ValueSlot;
            property = new SeenProperty(
                    name, plain && structure.slots.get(name) instanceof ValueSlot value ? value : null);
            // Half of a surrogate pair has no bytes to match.
            if (seen.size() == MOST_NAMES || !UTF_8.newEncoder().canEncode(name)) {
                return property;
            }
            seen.put(name, property);
        }
        previous.next = property;
        return property;
    }
}
