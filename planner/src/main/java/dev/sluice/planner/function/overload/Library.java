package dev.sluice.planner.function.overload;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.eval.ScalarFunction.Body;
import dev.sluice.planner.eval.ScalarFunction.Implementation;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Overloads.ResultType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The scalar and set-returning functions, and the operators. Each is declared by its {@link Signature}. */
public final class Library {
    /** Builds the calls of a function whose types no signature can describe. It gives null to leave one to the overloads. */
    @FunctionalInterface
    public interface Form {
        @Nullable
        RexNode bind(List<RexNode> arguments);
    }

    private final Overloads<ScalarFunction> overloads = new Overloads<>();
    private final Map<String, Form> forms = new HashMap<>();
    private final List<String> declared = new ArrayList<>();

    public void define(String signature, Body body, Trait... traits) {
        implement(signature, null, ScalarFunction.running(body, traits), traits);
    }

    /** For a result whose type is not just what the signature says, such as a decimal of some scale. */
    public void define(String signature, ResultType result, Body body, Trait... traits) {
        implement(signature, result, ScalarFunction.running(body, traits), traits);
    }

    public void implement(String signature, @Nullable ResultType result, Implementation code, Trait... traits) {
        declared.addAll(overloads.add(
                signature, result, (name, arity) -> new ScalarFunction(name, signature, arity, code, traits)));
    }

    /** Declares a form under names that have {@code |} between them, for calls with so many arguments. */
    public void form(String names, int fewest, int most, Form form) {
        for (String name : Signature.names(names)) {
            declared.add(name);
            forms.put(
                    name,
                    arguments -> arguments.size() < fewest || arguments.size() > most ? null : form.bind(arguments));
        }
    }

    /** Makes an operator with so many operands stand for a function. */
    public void alias(String symbol, int arity, String name) {
        declared.add(symbol);
        forms.put(symbol, arguments -> arguments.size() == arity ? call(name, arguments) : null);
    }

    /** The names, in the order of their declarations and with repeats. */
    public List<String> declared() {
        return Collections.unmodifiableList(declared);
    }

    public boolean has(String name) {
        return forms.containsKey(name) || overloads.names().contains(name);
    }

    public boolean returnsSet(String name) {
        return overloads.returnsSet(name);
    }

    public RexNode call(String name, RexNode... arguments) {
        return call(name, List.of(arguments));
    }

    public RexNode call(String name, List<RexNode> arguments) {
        Form form = forms.get(name);
        RexNode bound = form == null ? null : form.bind(arguments);
        return bound != null ? bound : overload(name, arguments);
    }

    /** A call of the overload that fits best, whether or not its name has a form. */
    public RexNode overload(String name, List<RexNode> arguments) {
        if (!overloads.names().contains(name)) {
            String count = arguments.size() + (arguments.size() == 1 ? " argument." : " arguments.");
            throw new SluiceException(ErrorCode.UNKNOWN_FUNCTION, name + " cannot take " + count);
        }
        Overloads.Resolved<ScalarFunction> resolved = overloads.resolve(name, arguments);
        return Literals.REX.makeCall(resolved.type(), resolved.function(), resolved.arguments());
    }
}
