package dev.sluice.rest.paging;

import com.fasterxml.jackson.core.JsonPointer;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.reply.RecordText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the latest records of a scan, in bounded memory, to know one that comes again. A record is known by the
 * endpoint's key, or else by a field named like an id. Without one, or once two records share it, it is known by its
 * whole text.
 */
final class RecentRecords {
    private static final List<JsonPointer> USUAL_KEYS = Stream.of(
                    "/id", "/_id", "/Id", "/ID", "/uuid", "/guid", "/sys_id", "/gid", "/node/id")
            .map(JsonPointer::compile)
            .toList();

    private final RecentHashes keys = new RecentHashes();
    private final RecentHashes texts = new RecentHashes();
    private final boolean keyIsWritten;
    private @Nullable List<JsonPointer> key;
    private boolean keysDiffer = true;
    private boolean textsDiffer = true;

    /** The two hashes of a record. */
    record Identity(long key, long text) {}

    RecentRecords(Endpoint endpoint) {
        List<JsonPointer> written = endpoint.key().stream()
                .flatMap(name -> endpoint.column(name).stream())
                .map(RecordField::path)
                .toList();
        this.keyIsWritten = !written.isEmpty();
        this.key = keyIsWritten ? written : null;
    }

    Identity identify(RecordText record) {
        if (key == null) {
            key = USUAL_KEYS.stream()
                    .filter(at -> JsonNodes.isSet(record.at(at)))
                    .limit(1)
                    .toList();
        }
        long text = record.checksum();
        if (!isKeyed()) {
            return new Identity(text, text);
        }
        StringBuilder values = new StringBuilder();
        key.forEach(at -> values.append(JsonNodes.plain(record.at(at))).append('\0'));
        boolean lacksKey = values.length() == 1 || "null\0".contentEquals(values);
        return new Identity(lacksKey ? text : RecordText.of(values.toString()).checksum(), text);
    }

    boolean isKeyed() {
        return keysDiffer && key != null && !key.isEmpty();
    }

    boolean isKeyWritten() {
        return keyIsWritten;
    }

    /** Whether no two records have been alike, so that one which is known must be the same one again. */
    boolean tellsApart() {
        return isKeyed() || textsDiffer;
    }

    /** Whether the earliest records are no longer remembered. */
    boolean hasForgotten() {
        return texts.hasForgotten();
    }

    boolean isSame(Identity one, Identity other) {
        return isKeyed() ? one.key() == other.key() : one.text() == other.text();
    }

    boolean knows(Identity record) {
        return isKeyed() ? keys.contains(record.key()) : knowsText(record);
    }

    boolean knowsText(Identity record) {
        return texts.contains(record.text());
    }

    /** Remembers a record that is a row of its own, even if it looks like an earlier one. */
    void add(Identity record) {
        keysDiffer = isKeyed() && keys.add(record.key());
        textsDiffer &= texts.add(record.text());
    }
}
