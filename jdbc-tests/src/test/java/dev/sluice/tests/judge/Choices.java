package dev.sluice.tests.judge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/**
 * The decisions that made a generated query. In each, 0 is the simplest choice, so a failing query shrinks by having
 * its decisions dropped or lowered.
 */
final class Choices {
    private static final int MOST_TRIES = 300;

    private final IntUnaryOperator source;
    private final List<Integer> made = new ArrayList<>();

    private Choices(IntUnaryOperator source) {
        this.source = source;
    }

    static Choices random(long seed) {
        return new Choices(new java.util.SplittableRandom(seed)::nextInt);
    }

    static Choices replaying(List<Integer> choices) {
        Iterator<Integer> remaining = choices.iterator();
        return new Choices(bound -> remaining.hasNext() ? remaining.next() % bound : 0);
    }

    int below(int bound) {
        made.add(source.applyAsInt(bound));
        return made.get(made.size() - 1);
    }

    /** True one time in so many. */
    boolean oneIn(int times) {
        return below(times) == times - 1;
    }

    <T> T of(List<T> options) {
        return options.get(below(options.size()));
    }

    String of(String... options) {
        return of(List.of(options));
    }

    List<Integer> made() {
        return made;
    }

    /** The shortest text that still fails, among those that simpler decisions give. */
    static String shrink(List<Integer> choices, Function<Choices, String> generator, Predicate<String> fails) {
        List<Integer> best = choices;
        Set<String> tried = new HashSet<>();
        String text = generator.apply(replaying(best));
        for (int span = 32; span >= 1; span /= 2) {
            for (int start = 0; start + span <= best.size(); start++) {
                for (int zeros : new int[] {0, 1, span}) {
                    List<Integer> simpler = new ArrayList<>(best.subList(0, start));
                    simpler.addAll(Collections.nCopies(zeros, 0));
                    simpler.addAll(best.subList(start + span, best.size()));
                    Choices replay = replaying(simpler);
                    String candidate = generator.apply(replay);
                    if (candidate.length() < text.length()
                            && tried.size() < MOST_TRIES
                            && tried.add(candidate)
                            && fails.test(candidate)) {
                        best = replay.made();
                        text = candidate;
                        start = Math.max(-1, start - 1);
                        break;
                    }
                }
            }
        }
        return text;
    }
}
