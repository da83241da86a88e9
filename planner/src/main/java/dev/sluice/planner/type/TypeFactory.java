package dev.sluice.planner.type;

import dev.sluice.spi.DataType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Maps every type that Calcite asks for onto one of Sluice's, which have no CHAR, no lengths and no coarser times. */
final class TypeFactory extends SqlTypeFactoryImpl {
    /** A type that Calcite lacks, and of which it assumes nothing. */
    static final class OwnType extends AbstractSqlType {
        private static final long serialVersionUID = 1;

        private final TypeKind kind;

        OwnType(TypeKind kind) {
            super(SqlTypeName.OTHER, true, null);
            this.kind = kind;
            computeDigest();
        }

        TypeKind kind() {
            return kind;
        }

        @Override
        protected void generateTypeString(StringBuilder text, boolean withDetail) {
            text.append(kind == TypeKind.UNKNOWN ? "UNTYPED" : kind.name());
        }
    }

    TypeFactory() {
        super(new TypeSystem());
    }

    @Override
    public Charset getDefaultCharset() {
        return StandardCharsets.UTF_8;
    }

    @Override
    public RelDataType createSqlType(SqlTypeName name, int precision) {
        return switch (name) {
            case CHAR, VARCHAR -> super.createSqlType(SqlTypeName.VARCHAR, RelDataType.PRECISION_NOT_SPECIFIED);
            case BINARY, VARBINARY -> super.createSqlType(SqlTypeName.VARBINARY, RelDataType.PRECISION_NOT_SPECIFIED);
            case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> super.createSqlType(name, TypeSystem.MICROSECONDS);
            default -> name.allowsPrec() ? super.createSqlType(name, precision) : createSqlType(name);
        };
    }

    @Override
    public RelDataType createSqlType(SqlTypeName name, int precision, int scale) {
        if (name != SqlTypeName.DECIMAL) {
            return name.allowsScale() ? super.createSqlType(name, precision, scale) : createSqlType(name, precision);
        }
        // The literal 0.05 has one digit and a scale of two.
        int digits = Math.max(precision, scale);
        return digits > DataType.MAX_PRECISION
                ? super.createSqlType(name, TypeSystem.ANY_PRECISION, TypeSystem.ANY_SCALE)
                : super.createSqlType(name, digits, scale);
    }

    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof OwnType || type instanceof DomainType
                ? type
                : super.createTypeWithNullability(type, nullable);
    }

    @Override
    public RelDataType enforceTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof OwnType || type instanceof DomainType
                ? type
                : super.enforceTypeWithNullability(type, nullable);
    }

    @Override
    public RelDataType createTypeWithCharsetAndCollation(RelDataType type, Charset charset, SqlCollation collation) {
        return type instanceof DomainType ? type : super.createTypeWithCharsetAndCollation(type, charset, collation);
    }

    /** The binder has cast the inputs of a set operation to one type already, which Calcite need not understand. */
    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
        return types.stream().allMatch(types.get(0)::equals) ? types.get(0) : super.leastRestrictive(types, rule);
    }
}
