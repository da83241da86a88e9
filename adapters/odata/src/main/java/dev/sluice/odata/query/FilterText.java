package dev.sluice.odata.query;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** What a filter becomes in {@code $filter}. */
sealed interface FilterText {
    /** Nothing can be sent. */
    record UnsentFilter(String reason) implements FilterText {}

    /**
     * An expression that passes at least the filter's rows.
     *
     * @param terms the comparisons in it
     * @param joiner its outermost {@code and} or {@code or}, or empty text
     * @param fit how many more rows it may pass
     */
    record Sent(String text, int terms, String joiner, FilterFit fit) implements FilterText {
        Sent atBest(FilterFit limit) {
            return new Sent(text, terms, joiner, fit.worse(limit));
        }
    }

    enum FilterFit {
        /** The same rows, from a service that keeps to the standard. */
        EXACT,
        /** A few more rows, at the edges. */
        WIDENED,
        /** FilterPart of the condition was left out. */
        PARTIAL;

        FilterFit worse(FilterFit other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    static Sent term(String text) {
        return new Sent(text, 1, "", FilterFit.EXACT);
    }

    /** The terms that can be sent, since leaving one out only lets more rows pass. */
    static FilterText and(List<? extends FilterText> terms) {
        List<Sent> sent = sent(terms);
        if (sent.isEmpty()) {
            return terms.isEmpty() ? new UnsentFilter("it passes every row") : terms.get(0);
        }
        return join("and", sent).atBest(sent.size() == terms.size() ? FilterFit.EXACT : FilterFit.PARTIAL);
    }

    /** All of the terms, or none. */
    static FilterText or(List<? extends FilterText> terms) {
        for (FilterText term : terms) {
            if (term instanceof UnsentFilter) {
                return term;
            }
        }
        return terms.isEmpty() ? new UnsentFilter("it passes no row") : join("or", sent(terms));
    }

    private static List<Sent> sent(List<? extends FilterText> terms) {
        return terms.stream()
                .filter(Sent.class::isInstance)
                .map(Sent.class::cast)
                .toList();
    }

    private static Sent join(String joiner, List<Sent> terms) {
        if (terms.size() == 1) {
            return terms.get(0);
        }
        return new Sent(
                terms.stream()
                        .map(term -> term.joiner().isEmpty() || term.joiner().equals(joiner)
                                ? term.text()
                                : "(" + term.text() + ")")
                        .collect(joining(" " + joiner + " ")),
                terms.stream().mapToInt(Sent::terms).sum(),
                joiner,
                terms.stream().map(Sent::fit).reduce(FilterFit.EXACT, FilterFit::worse));
    }
}
