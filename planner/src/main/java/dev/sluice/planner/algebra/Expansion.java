package dev.sluice.planner.algebra;

import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Repeats each input row for each position in some arrays that are computed from it, and adds the members at that
 * position. A member that is a row adds its fields. Shorter arrays are filled out with NULL. This is UNNEST, any other
 * function that gives rows, and LATERAL.
 */
public final class Expansion extends SingleRel {
    private final List<RexNode> arrays;
    private final boolean numbered;
    private final boolean outer;

    /**
     * Makes one.
     *
     * @param numbered whether a last field has the position, from 1
     * @param outer whether a row whose arrays are all empty is kept, with NULLs
     */
    public Expansion(RelNode input, List<RexNode> arrays, boolean numbered, boolean outer) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.arrays = List.copyOf(arrays);
        this.numbered = numbered;
        this.outer = outer;
    }

    /** The types of the fields that an array adds. */
    public static List<RelDataType> fieldsOf(RexNode array) {
        RelDataType member = Types.elementOf(array.getType());
        return member.isStruct() ? Types.fieldsOf(member) : List.of(member);
    }

    public List<RexNode> arrays() {
        return arrays;
    }

    public boolean isNumbered() {
        return numbered;
    }

    public boolean isOuter() {
        return outer;
    }

    public Expansion with(RelNode newInput, List<RexNode> newArrays) {
        return new Expansion(newInput, newArrays, numbered, outer);
    }

    @Override
    protected RelDataType deriveRowType() {
        List<RelDataType> types = new ArrayList<>(Rels.types(input));
        arrays.forEach(array -> types.addAll(fieldsOf(array)));
        if (numbered) {
            types.add(Types.BIGINT);
        }
        return Rels.rowType(types);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return with(sole(inputs), arrays);
    }

    @Override
    public RelNode accept(RexShuttle shuttle) {
        List<RexNode> changed = shuttle.apply(arrays);
        return Rels.areSame(changed, arrays) ? this : with(input, changed);
    }
}
