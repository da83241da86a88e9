package dev.sluice.jdbc.pgcatalog;

import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the catalog says of a type. It lists all of PostgreSQL's own, also those that no value has in Sluice. */
final class CatalogTypes {
    private static final Map<Long, Map<String, String>> TYPES = ExportedRows.byOid("pg_type");

    private CatalogTypes() {}

    static boolean exists(long oid) {
        return TYPES.containsKey(oid);
    }

    /** The value of a column of pg_type. */
    static String property(long oid, String column) {
        return ExportedRows.text(Objects.requireNonNull(TYPES.get(oid)), column);
    }

    /** The type that a text such as {@code int4} or {@code character varying(10)[]} names. */
    static Optional<Long> named(String name) {
        return PgDialect.typeNamed(name)
                .map(type -> (long) type.oid())
                .or(() -> TYPES.keySet().stream()
                        .filter(oid -> name.equalsIgnoreCase(property(oid, "typname"))
                                || name.equalsIgnoreCase(property(oid, "sql_name")))
                        .findFirst());
    }

    /** What {@code format_type} gives. */
    static String format(long oid, int modifier) {
        if (!exists(oid)) {
            return oid == 0 ? "-" : "???";
        }
        return of(oid, modifier).map(PgValueType::sqlName).orElse(property(oid, "sql_name"));
    }

    static Optional<PgValueType> of(long oid, int modifier) {
        return PgValueType.ofOid((int) oid).map(type -> new PgValueType(type.base(), type.array(), modifier));
    }

    static @Nullable Integer length(PgValueType type) {
        return type.array() || type.base() == PgType.NUMERIC ? null : orNull(type.size());
    }

    /** In the digits of the {@link #radix}. */
    static @Nullable Integer precision(PgValueType type) {
        return switch (type.array() ? PgType.TEXT : type.base()) {
            case INT2, INT4, INT8 -> Integer.valueOf(type.length() * Byte.SIZE);
            case FLOAT4 -> Integer.valueOf(24);
            case FLOAT8 -> Integer.valueOf(53);
            case NUMERIC -> orNull(type.size());
            default -> null;
        };
    }

    static @Nullable Integer radix(PgValueType type) {
        return type.base() == PgType.NUMERIC
                ? Integer.valueOf(10)
                : precision(type) == null ? null : Integer.valueOf(2);
    }

    static @Nullable Integer scale(PgValueType type) {
        return !type.array() && Set.of(PgType.INT2, PgType.INT4, PgType.INT8).contains(type.base())
                ? Integer.valueOf(0)
                : orNull(type.scale());
    }

    private static @Nullable Integer orNull(OptionalInt number) {
        return number.isPresent() ? number.getAsInt() : null;
    }
}
