package dev.sluice.jdbc.pgdialect;

import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.text.Names;
import java.util.Arrays;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The types of PostgreSQL's that a value can have. One that Sluice's own SQL lacks is a domain of the type that holds its
 * values, so an {@code oid} is a Long and a {@code name} a String.
 */
public enum PgType {
    BOOL(16, 1000, 1, "boolean", TypeKind.BOOLEAN),
    INT2(21, 1005, 2, "smallint", TypeKind.SMALLINT),
    INT4(23, 1007, 4, "integer", TypeKind.INTEGER),
    INT8(20, 1016, 8, "bigint", TypeKind.BIGINT),
    NUMERIC(1700, 1231, -1, "numeric", TypeKind.DECIMAL),
    FLOAT4(700, 1021, 4, "real", TypeKind.REAL),
    FLOAT8(701, 1022, 8, "double precision", TypeKind.DOUBLE),
    TEXT(25, 1009, -1, "text", TypeKind.TEXT),
    BYTEA(17, 1001, -1, "bytea", TypeKind.BINARY),
    DATE(1082, 1182, 4, "date", TypeKind.DATE),
    TIME(1083, 1183, 8, "time without time zone", TypeKind.TIME),
    TIMESTAMP(1114, 1115, 8, "timestamp without time zone", TypeKind.TIMESTAMP),
    TIMESTAMPTZ(1184, 1185, 8, "timestamp with time zone", TypeKind.INSTANT),
    INTERVAL(1186, 1187, 16, "interval", TypeKind.INTERVAL),
    JSON(114, 199, -1, "json", TypeKind.JSON),
    JSONB(3802, 3807, -1, "jsonb", TypeKind.JSONB),

    VARCHAR(1043, 1015, -1, "character varying", Types.TEXT),
    /** Inside a query its values have no spaces at their end. A result pads them. */
    BPCHAR(1042, 1014, -1, "character", Types.TEXT),
    NAME(19, 1003, 64, "name", Types.TEXT),
    /** One letter, or none. */
    CHAR(18, 1002, 1, "\"char\"", Types.TEXT),
    UUID(2950, 2951, 16, "uuid", Types.TEXT),
    /** Text of 0s and 1s. */
    BIT(1560, 1561, -1, "bit", Types.TEXT),
    NODE_TREE(194, 0, -1, "pg_node_tree", Types.TEXT),
    ACLITEM(1033, 1034, 12, "aclitem", Types.TEXT),
    VOID(2278, 0, 4, "void", Types.TEXT),
    /** A result gives a row as its text. */
    RECORD(2249, 2287, -1, "record", Types.TEXT),
    OID(26, 1028, 4, "oid", Types.BIGINT),
    XID(28, 1011, 4, "xid", Types.BIGINT),
    REGCLASS(2205, 2210, 4, "regclass", Types.BIGINT),
    REGTYPE(2206, 2211, 4, "regtype", Types.BIGINT),
    REGPROC(24, 1008, 4, "regproc", Types.BIGINT),
    REGNAMESPACE(4089, 4090, 4, "regnamespace", Types.BIGINT),
    REGROLE(4096, 4097, 4, "regrole", Types.BIGINT),
    INT2VECTOR(22, 1006, -1, "int2vector", Types.arrayOf(TypeKind.SMALLINT.type())),
    OIDVECTOR(30, 1013, -1, "oidvector", Types.arrayOf(Types.domain("oid", Types.BIGINT)));

    /** The OID of the type of a literal in quotes, which has yet to learn its own. */
    public static final int UNKNOWN_OID = 705;

    private final int oid;
    private final int arrayOid;
    private final int length;
    private final String sqlName;

    @SuppressWarnings("ImmutableEnumChecker") // Calcite's types are immutable, but do not say so.
    private final RelDataType type;

    PgType(int oid, int arrayOid, int length, String sqlName, TypeKind kind) {
        this(oid, arrayOid, length, sqlName, kind.type(), false);
    }

    PgType(int oid, int arrayOid, int length, String sqlName, RelDataType base) {
        this(oid, arrayOid, length, sqlName, base, true);
    }

    PgType(int oid, int arrayOid, int length, String sqlName, RelDataType base, boolean domain) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.length = length;
        this.sqlName = sqlName;
        this.type = domain ? Types.domain(typeName(), base) : base;
    }

    /** The type that has this {@link #typeName}. */
    public static Optional<PgType> named(String name) {
        return Arrays.stream(values())
                .filter(type -> type.typeName().equals(name))
                .findFirst();
    }

    public int oid() {
        return oid;
    }

    /** 0 if there are no arrays of it. */
    public int arrayOid() {
        return arrayOid;
    }

    /** The bytes of a value, or -1 if they vary. */
    public int length() {
        return length;
    }

    /** Its name in pg_type, such as {@code int4}. */
    public String typeName() {
        return sqlName.startsWith("pg_") ? sqlName : Names.fold(name());
    }

    /** Its name in SQL, such as {@code integer}. */
    public String sqlName() {
        return sqlName;
    }

    /** What it is inside a query. */
    public RelDataType inner() {
        return type;
    }

    /** Whether it is an OID that shows as a name. A result gives one as a {@link PgObjectName}. */
    public boolean namesObject() {
        return name().startsWith("REG");
    }

    /** Whether it is an array that counts from 0, and that is written with spaces. */
    public boolean isVector() {
        return this == INT2VECTOR || this == OIDVECTOR;
    }
}
