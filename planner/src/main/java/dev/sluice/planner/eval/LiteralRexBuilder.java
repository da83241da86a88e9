package dev.sluice.planner.eval;

import dev.sluice.planner.type.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Builds each cast as it is written. Calcite's builder works some out itself, with its own idea of the result. */
final class LiteralRexBuilder extends RexBuilder {
    LiteralRexBuilder() {
        super(Types.FACTORY);
    }

    @Override
    public RexNode makeCast(
            SqlParserPos position,
            RelDataType type,
            RexNode operand,
            boolean matchNullability,
            boolean safe,
            RexLiteral format) {
        if (RexLiteral.isNullLiteral(operand)) {
            return makeNullLiteral(type);
        }
        return type.equals(operand.getType()) ? operand : makeAbstractCast(position, type, operand, safe, format);
    }

    @Override
    public RexLiteral makeNullLiteral(RelDataType type) {
        return makeLiteral(null, Types.nullable(type), SqlTypeName.NULL);
    }
}
