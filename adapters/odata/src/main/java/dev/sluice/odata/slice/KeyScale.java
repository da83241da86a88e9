package dev.sluice.odata.slice;

import dev.sluice.odata.model.EdmType;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Numbers for the values of one part of a key, in what is guessed to be the service's order. They only place cuts. */
interface KeyScale {
    KeyScale INTEGERS = new KeyScale() {
        @Override
        public BigInteger position(Object value) {
            return BigInteger.valueOf((Long) value);
        }

        @Override
        public Object valueAt(BigInteger position) {
            return position.longValueExact();
        }
    };

    default boolean holds(Object value) {
        return true;
    }

    BigInteger position(Object value);

    Object valueAt(BigInteger position);

    /**
     * Of the scales for a type, the one that keeps a sample in order and closest together.
     *
     * @param rises whether the service puts the value at a place after the one before it
     */
    static Optional<KeyScale> fit(EdmType type, List<Object> sample, IntPredicate rises) {
        List<KeyScale> scales = switch (type) {
            case INT16, INT32, INT64 -> List.of(INTEGERS);
            case GUID -> List.of(GuidScale.values());
            case STRING -> List.of(new TextScale(sample, false), new TextScale(sample, true));
            default -> List.of();
        };
        Function<KeyScale, List<BigInteger>> gaps = scale -> IntStream.range(1, sample.size())
                .filter(rises)
                .mapToObj(place -> scale.position(sample.get(place)).subtract(scale.position(sample.get(place - 1))))
                .toList();
        ToLongFunction<KeyScale> falls = scale ->
                gaps.apply(scale).stream().filter(gap -> gap.signum() < 0).count();
        // No scale of text knows where a service puts accents and punctuation.
        int allowedFalls = type == EdmType.STRING ? sample.size() / 4 : 0;
        return scales.stream()
                .filter(scale -> sample.stream().allMatch(scale::holds) && falls.applyAsLong(scale) <= allowedFalls)
                .min(Comparator.comparingLong(falls)
                        .thenComparingInt(scale -> gaps.apply(scale).stream()
                                .mapToInt(BigInteger::bitLength)
                                .sum()));
    }
}
