package dev.sluice.planner.type;

import java.nio.charset.Charset;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFamily;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.jspecify.annotations.Nullable;

/** A type with the values and operations of another, and a name of its own, such as PostgreSQL's {@code oid}. */
final class DomainType extends AbstractSqlType {
    private static final long serialVersionUID = 1;

    private final String name;
    private final transient RelDataType base;

    DomainType(String name, RelDataType base) {
        super(base.getSqlTypeName(), true, null);
        this.name = name;
        this.base = base;
        computeDigest();
    }

    String name() {
        return name;
    }

    RelDataType base() {
        return base;
    }

    @Override
    public int getPrecision() {
        return base.getPrecision();
    }

    @Override
    public int getScale() {
        return base.getScale();
    }

    @Override
    public @Nullable RelDataType getComponentType() {
        return base.getComponentType();
    }

    @Override
    public @Nullable Charset getCharset() {
        return base.getCharset();
    }

    @Override
    public @Nullable SqlCollation getCollation() {
        return base.getCollation();
    }

    @Override
    public RelDataTypeFamily getFamily() {
        return base.getFamily();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
        text.append("DOMAIN ").append(name);
    }
}
