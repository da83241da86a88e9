package dev.sluice.planner.function;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.text.Names;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;

/** The functions that clients call to learn what they are talking to. */
final class SystemFunctions {
    private SystemFunctions() {}

    static void define(Library library) {
        library.define("VERSION() text", a -> "Sluice, with the SQL of PostgreSQL 18");
        library.form("PG_TYPEOF", 1, 1, a -> Literals.of(pgTypeName(a.get(0).getType()), Types.TEXT));
        library.define(
                "GEN_RANDOM_UUID|UUIDV4() text", a -> UUID.randomUUID().toString(), ScalarFunction.Trait.VOLATILE);
    }

    private static String pgTypeName(RelDataType type) {
        TypeKind kind = TypeKind.of(type);
        return switch (kind) {
            case DECIMAL -> "numeric";
            case DOUBLE -> "double precision";
            case BINARY -> "bytea";
            case TIME -> "time without time zone";
            case TIMESTAMP -> "timestamp without time zone";
            case INSTANT -> "timestamp with time zone";
            case ARRAY -> pgTypeName(Types.leafOf(type)) + "[]";
            case ROW -> "record";
            default -> Names.fold(kind.name());
        };
    }
}
