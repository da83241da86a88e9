package dev.sluice.jdbc.pgcatalog;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What an OID stands for. The OID is a hash of this, so it is the same in every session and after a restart, whatever
 * else the sources hold. In the rare case that two keys have one hash, the later to be seen takes the next free number.
 *
 * @param owner the name of the table or function that it is, or that it belongs to
 * @param name a constraint's name
 */
record ObjectKey(ObjectKind kind, String schema, String owner, String name) {
    /** PostgreSQL keeps the lower OIDs for its own objects. */
    static final long FIRST_OID = 16_384;

    /** Some clients read an OID as a signed integer. */
    private static final long OID_COUNT = Integer.MAX_VALUE - FIRST_OID;

    private static final Map<Long, ObjectKey> SEEN = new ConcurrentHashMap<>();
    private static final Map<String, Long> SYSTEM_SCHEMAS =
            Map.of(SystemRelation.PG_CATALOG, 11L, SystemRelation.INFORMATION_SCHEMA, 13_207L);

    static {
        SYSTEM_SCHEMAS.forEach((name, oid) -> SEEN.put(oid, ofSchema(name)));
    }

    enum ObjectKind {
        SCHEMA,
        RELATION,
        INDEX,
        CONSTRAINT,
        FUNCTION
    }

    static ObjectKey ofSchema(String schema) {
        return new ObjectKey(ObjectKind.SCHEMA, schema, "", "");
    }

    static ObjectKey ofRelation(String schema, String name) {
        return new ObjectKey(ObjectKind.RELATION, schema, name, "");
    }

    /** Empty unless this process has given out the OID. */
    static Optional<ObjectKey> find(long oid) {
        return Optional.ofNullable(SEEN.get(oid))
                .or(() -> SystemRelation.find(oid)
                        .map(system -> ofRelation(system.schema(), system.info().name())));
    }

    long oid() {
        Long fixed = kind == ObjectKind.SCHEMA
                ? SYSTEM_SCHEMAS.get(schema)
                : SystemRelation.find(schema, owner).map(SystemRelation::oid).orElse(null);
        if (fixed != null) {
            return fixed;
        }
        long hash = Hashing.murmur3_128()
                .hashString(String.join("\0", kind.name(), schema, owner, name), StandardCharsets.UTF_8)
                .asLong();
        for (long place = Math.floorMod(hash, OID_COUNT); ; place++) {
            long oid = FIRST_OID + place % OID_COUNT;
            if (SEEN.computeIfAbsent(oid, free -> this).equals(this)) {
                return oid;
            }
        }
    }
}
