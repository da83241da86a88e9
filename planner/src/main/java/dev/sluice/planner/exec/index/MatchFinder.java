package dev.sluice.planner.exec.index;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Predicates;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Finds among some conditions the comparisons that an index can make.
 *
 * @param asHeld an expression over the held row alone, if it reads nothing else
 * @param asSought the same for what is sought
 */
public record MatchFinder(
        Compiler compiler, Function<RexNode, Optional<RexNode>> asHeld, Function<RexNode, Optional<RexNode>> asSought) {
    private static final int MAX_ALTERNATIVES = 8;
    private static final Set<SqlKind> EQUALITIES = Set.of(SqlKind.EQUALS, SqlKind.IS_NOT_DISTINCT_FROM);
    private static final Set<SqlKind> INEQUALITIES =
            Set.of(SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL, SqlKind.GREATER_THAN, SqlKind.GREATER_THAN_OR_EQUAL);

    /** A comparison, with the held side on its left and both sides to be cast to one type. */
    private record Term(RexNode held, SqlKind kind, RexNode sought, RelDataType type) {
        boolean isOn(Term other) {
            return held.equals(other.held) && type.equals(other.type);
        }
    }

    /** Matches of which every pair that meets the conditions passes at least one. An OR gives one for each branch. */
    public List<RowMatch> alternatives(List<RexNode> written) {
        List<RexNode> conditions = plain(written);
        List<Term> common = terms(conditions);
        for (RexNode condition : conditions) {
            List<RexNode> parts = RexTrees.find(condition, part -> !part.isA(SqlKind.OR));
            List<List<Term>> branches = parts.size() > 1 && parts.size() <= MAX_ALTERNATIVES
                    ? parts.stream().map(this::branchTerms).toList()
                    : List.of();
            if (!branches.isEmpty() && branches.stream().noneMatch(List::isEmpty)) {
                return branches.stream()
                        .map(branch -> compile(
                                Stream.concat(common.stream(), branch.stream()).toList()))
                        .toList();
            }
        }
        return List.of(compile(common));
    }

    /** The match that is the whole of the conditions, if they are equalities and bounds on one value. */
    public Optional<RowMatch> range(List<RexNode> written) {
        List<RexNode> conditions = plain(written);
        List<Term> terms = terms(conditions);
        return terms.size() == conditions.size()
                ? Optional.of(compile(terms))
                        .filter(match -> !match.bounds().isEmpty()
                                && match.bounds().stream().allMatch(RowMatch.RangeBound::leads))
                : Optional.empty();
    }

    /** The terms that AND joins, each in the form that an index is likeliest to take. */
    private static List<RexNode> plain(List<RexNode> conditions) {
        return conditions.stream()
                .flatMap(condition -> RexTrees.conjuncts(ComparisonForms.of(condition)).stream())
                .toList();
    }

    private List<Term> terms(List<RexNode> conditions) {
        return conditions.stream()
                .flatMap(condition -> term(condition, 0).or(() -> term(condition, 1)).stream())
                .toList();
    }

    /** A branch that tests one side alone, as in {@code a.x = b.x OR b.x IS NULL}, is a key that must be true. */
    private List<Term> branchTerms(RexNode branch) {
        List<Term> terms = terms(RexTrees.conjuncts(branch));
        if (!terms.isEmpty() || !RexTrees.isDeterministic(branch)) {
            return terms;
        }
        RexNode truth = Calls.constant(true, Types.BOOLEAN);
        return asHeld
                .apply(branch)
                .map(held -> new Term(held, SqlKind.EQUALS, truth, Types.BOOLEAN))
                .or(() -> asSought.apply(branch).map(sought -> new Term(truth, SqlKind.EQUALS, sought, Types.BOOLEAN)))
                .stream()
                .toList();
    }

    private Optional<Term> term(RexNode condition, int heldOperand) {
        if (!(condition.isA(EQUALITIES) || condition.isA(INEQUALITIES)) || !RexTrees.isDeterministic(condition)) {
            return Optional.empty();
        }
        List<RexNode> sides = ((RexCall) condition).getOperands();
        SqlKind kind =
                heldOperand == 0 ? condition.getKind() : condition.getKind().reverse();
        RelDataType type = Objects.requireNonNull(
                Types.forComparison(sides.get(0).getType(), sides.get(1).getType()));
        return asHeld.apply(sides.get(heldOperand))
                .flatMap(held ->
                        asSought.apply(sides.get(1 - heldOperand)).map(sought -> new Term(held, kind, sought, type)));
    }

    /** The value with the most bounds leads, since sorting by it leaves the fewest rows to look at. */
    private RowMatch compile(List<Term> terms) {
        List<RowMatch.EqualKey> keys = terms.stream()
                .filter(term -> EQUALITIES.contains(term.kind))
                .map(term -> new RowMatch.EqualKey(
                        compiler.compile(term.held, term.type),
                        compiler.compile(term.sought, term.type),
                        term.kind == SqlKind.IS_NOT_DISTINCT_FROM))
                .toList();
        List<Term> unsorted =
                terms.stream().filter(term -> INEQUALITIES.contains(term.kind)).toList();
        List<Term> bounds = unsorted.stream()
                .sorted(Comparator.comparingLong(
                        term -> -unsorted.stream().filter(term::isOn).count()))
                .toList();
        return new RowMatch(
                keys,
                bounds.stream()
                        .map(term -> new RowMatch.RangeBound(
                                compiler.compile(term.held, term.type),
                                Predicates.operator(term.kind),
                                compiler.compile(term.sought, term.type),
                                term.isOn(bounds.get(0))))
                        .toList());
    }
}
