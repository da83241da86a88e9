package dev.sluice.planner.eval;

import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.jspecify.annotations.Nullable;

/** One overload of a function or an operator, with the code that runs it. */
public final class ScalarFunction extends SqlOperator {
    public enum Trait {
        /** The body sees NULL arguments. Without this, any NULL argument gives NULL. */
        TAKES_NULL,
        /** Two calls with the same arguments may differ. */
        VOLATILE,
        /** It reads the time of the statement's start. */
        READS_CLOCK
    }

    /** For a function that chooses which operands to evaluate, or that is too common to box them. */
    @FunctionalInterface
    public interface Implementation {
        Expr compile(CompiledCall call);
    }

    /**
     * A number or a time that it gives is cast to the declared type. A bad argument is an IllegalArgumentException that
     * says why, and an overflow an ArithmeticException.
     */
    @FunctionalInterface
    public interface Body {
        @Nullable
        Object apply(Args args);
    }

    private static final String ZONED = "_IN_ZONE";

    private final String signature;
    private final SqlSyntax syntax;
    private final Implementation implementation;
    private final List<Trait> traits;
    private final Optional<ZoneId> zone;

    /** The signature tells this overload from the others of its name. */
    public ScalarFunction(String name, String signature, int arity, Implementation implementation, Trait... traits) {
        this(name, signature, arity, implementation, List.of(traits), Optional.empty());
    }

    private ScalarFunction(
            String name,
            String signature,
            int arity,
            Implementation implementation,
            List<Trait> traits,
            Optional<ZoneId> zone) {
        super(name, SqlKind.OTHER_FUNCTION, 0, 0, null, null, null);
        this.signature = signature;
        this.syntax = Character.isLetter(name.charAt(0))
                ? SqlSyntax.FUNCTION
                : arity == 1 ? SqlSyntax.PREFIX : SqlSyntax.BINARY;
        this.implementation = implementation;
        this.traits = traits;
        this.zone = zone;
    }

    /** A call of a function that has no overloads to choose from. */
    public static RexNode call(String name, RelDataType type, List<RexNode> operands, Implementation implementation) {
        return Literals.REX.makeCall(type, new ScalarFunction(name, "", operands.size(), implementation), operands);
    }

    public static Implementation running(Body body, Trait... traits) {
        boolean strict = !List.of(traits).contains(Trait.TAKES_NULL);
        return call -> {
            TypeKind kind = TypeKind.of(call.type());
            DataType type = kind.isNumber() || kind.isDated() ? Types.of(call.type()) : null;
            return row -> {
                @Nullable Object[] values = Expr.evalAll(call.operands(), row);
                if (strict && Arrays.asList(values).contains(null)) {
                    return null;
                }
                Object result = apply(body, new Args(values, call), call);
                return result == null || type == null ? result : Casts.cast(result, type);
            };
        };
    }

    private static @Nullable Object apply(Body body, Args args, CompiledCall call) {
        try {
            return body.apply(args);
        } catch (ArithmeticException e) {
            throw new SluiceException(
                    ErrorCode.OUT_OF_RANGE,
                    call.name() + ": the result does not fit in " + Types.name(call.type()) + ".",
                    e);
        } catch (IllegalArgumentException | DateTimeException e) {
            String reason = Objects.requireNonNullElse(e.getMessage(), "an argument is malformed");
            throw new SluiceException(ErrorCode.INVALID_ARGUMENT, call.name() + ": " + reason + ".", e);
        }
    }

    /** The same function, reading another zone's clocks. Its name is its own, so that no database runs it as the one of UTC. */
    public ScalarFunction inZone(ZoneId other) {
        return copy(
                ZONED,
                call -> new CompiledCall(call.node(), call.operands(), call.clock(), other, call.execution()),
                Optional.of(other));
    }

    /** The same function, with a suffix on its name and a change to each of its calls. */
    public ScalarFunction adapted(String suffix, UnaryOperator<CompiledCall> change) {
        return copy(suffix, change, zone);
    }

    private ScalarFunction copy(String suffix, UnaryOperator<CompiledCall> change, Optional<ZoneId> clocks) {
        return new ScalarFunction(
                getName() + suffix,
                signature,
                syntax == SqlSyntax.PREFIX ? 1 : 2,
                call -> compile(change.apply(call)),
                traits,
                clocks);
    }

    /** The zone, if an expression is a call of a function that was made by {@link #inZone}. */
    public static Optional<ZoneId> zoneOf(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof ScalarFunction function
                ? function.zone
                : Optional.empty();
    }

    /** An operator's name, or if it was made by {@link #inZone}, the name that it had before. */
    public static String nameInUtc(SqlOperator operator) {
        return operator.getName().replace(ZONED, "");
    }

    Expr compile(CompiledCall call) {
        return implementation.compile(call);
    }

    @Override
    public SqlSyntax getSyntax() {
        return syntax;
    }

    @Override
    public boolean isDeterministic() {
        return !traits.contains(Trait.VOLATILE);
    }

    @Override
    public boolean isDynamicFunction() {
        return traits.contains(Trait.READS_CLOCK);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarFunction function
                && getName().equals(function.getName())
                && signature.equals(function.signature);
    }

    @Override
    public int hashCode() {
        return 31 * getName().hashCode() + signature.hashCode();
    }
}
