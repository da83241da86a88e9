package dev.sluice.jdbc.pgdialect;

import com.google.common.collect.Streams;
import dev.sluice.planner.bind.ColumnName;
import dev.sluice.planner.bind.QueryDialect;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.parser.Lexicon;
import dev.sluice.planner.parser.SqlToken;
import dev.sluice.planner.parser.TokenCursor;
import dev.sluice.planner.parser.TypeParser;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.TypeName;
import dev.sluice.planner.type.ArrayInput;
import dev.sluice.planner.type.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's meanings, for one session. */
public final class PgDialect implements QueryDialect {
    public static final Lexicon LEXICON = new Lexicon(Set.of(Lexicon.Rule.values()));

    private final PgSettings settings;
    private final PgNames names;
    private final PgCasts casts;
    private final Library library;

    /** The library has the functions that tell of the session and its catalog. They hide any of Sluice's own by their names. */
    public PgDialect(PgSettings settings, PgNames names, Library library) {
        this.settings = settings;
        this.names = names;
        this.casts = new PgCasts(names);
        this.library = library;
    }

    /** The type that a text such as {@code character varying(10)[]} names. */
    public static Optional<PgValueType> typeNamed(String text) {
        TokenCursor in = new TokenCursor(text, LEXICON);
        TypeName written = TypeParser.type(in);
        return PgCasts.typeOf(written)
                .filter(unused -> in.peek().kind() == SqlToken.TokenKind.END)
                .map(base -> written.dimensions() > 0 ? PgValueType.arrayOf(base) : PgValueType.of(base));
    }

    @Override
    public boolean isFunction(String name) {
        return library.has(name) || Calls.isFunction(name);
    }

    @Override
    public boolean isSetReturning(String name) {
        return library.returnsSet(name) || Calls.isSetReturning(name);
    }

    @Override
    public RexNode call(String name, List<RexNode> arguments) {
        return library.has(name) ? library.call(name, arguments) : PgMeanings.call(name, arguments);
    }

    @Override
    public RexNode aggregate(ExpressionNode.FunctionCall call, Function<ExpressionNode.FunctionCall, RexNode> binder) {
        return PgAggregates.bind(call, binder);
    }

    @Override
    public RexNode cast(RexNode value, TypeName type, boolean lenient) {
        return casts.cast(value, type, lenient);
    }

    @Override
    public RelDataType commonType(String construct, List<RelDataType> types) {
        return PgMeanings.scalesDiffer(types) ? Types.DECIMAL : Types.common(construct, types);
    }

    @Override
    public boolean quotedNamesHaveCase() {
        return true;
    }

    @Override
    public ColumnName nameOf(QueryNode.SelectItem item) {
        return PgLabels.of(item.value());
    }

    @Override
    public List<RexNode> columnsOf(SourceTable table, List<RexNode> fields) {
        return table.table() instanceof PgTypedTable typed
                ? Streams.zip(
                                fields.stream(),
                                typed.types().stream(),
                                (field, type) -> Coercions.cast(field, type.inner()))
                        .toList()
                : fields;
    }

    @Override
    public RelNode inSession(RelNode query) {
        return new SessionCalls(settings.zone(), names).rewrite(query);
    }

    /** A parameter's value as a constant. A String is read as the type. */
    public RexNode constant(@Nullable Object value, PgValueType type) {
        if (value instanceof String text) {
            if (!type.array() && !Types.domainName(type.inner()).isEmpty()) {
                return cast(
                        Calls.untyped(text),
                        TypeName.of(
                                type.base() == PgType.BPCHAR
                                        ? "bpchar"
                                        : type.base() == PgType.BIT
                                                ? "varbit"
                                                : type.base().sqlName()),
                        false);
            }
            return Calls.coerce(Calls.untyped(text), dimensioned(type, ArrayInput.dimensions(text)));
        }
        return Calls.constant(
                value instanceof PgObjectName object ? Long.valueOf(object.oid()) : value,
                dimensioned(type, ArrayInput.shape(value).size()));
    }

    private static RelDataType dimensioned(PgValueType type, int dimensions) {
        RelDataType inner = type.inner();
        for (int i = 1; type.array() && i < dimensions; i++) {
            inner = Types.arrayOf(inner);
        }
        return inner;
    }

    /** Converts a result's column to the values that {@link PgType} describes. */
    public RexNode shown(RexNode column) {
        RelDataType type = column.getType();
        if (Types.leafOf(type).isStruct()) {
            return Coercions.cast(column, Types.withLeaf(type, PgType.RECORD.inner()));
        }
        if (!PgDisplay.holds(type, base -> base.namesObject() || base == PgType.BPCHAR)) {
            return column;
        }
        return ScalarFunction.call(
                "AS_SHOWN",
                type,
                List.of(column),
                call -> call.operand(0)
                        .map(PgDisplay.eachPart(
                                type, part -> PgDisplay.inResult(part, SessionCalls.naming(names, call.execution())))));
    }
}
