package dev.sluice.tests.odata;

/** A way in which real services depart from the standard, or use its odd corners. */
public enum Quirk {
    // Paging.
    RELATIVE_LINKS,
    /** Links name another origin and root, as they do behind a proxy. See {@link ODataTestService#strayRequests}. */
    FOREIGN_LINKS,
    /** Tokens hold {@code +} and {@code %26}, and must come back byte for byte. */
    ODD_TOKENS,
    /** Every request must carry {@code sap-client=100}, and links leave it out. */
    LINKS_DROP_CLIENT,
    /** An empty page with a link comes before each page after the first. */
    EMPTY_PAGES,
    EMPTY_LAST_LINK,
    /** The last page links to an empty page, which links to itself. */
    LAST_LINK_REPEATS,
    /** The second page links to itself. No client can get round this. */
    LINK_LOOP,
    TOP_SUPPRESSES_LINKS,
    IGNORES_TOP,
    IGNORES_SKIP,
    REFUSES_SKIP,
    /** No reply has a link, so the page size is a cap. One of under 10 rows is not noticed. */
    SILENT_CAP,
    /** {@code $count} stops at the page size. */
    COUNT_CAPPED,
    /** Every other reply with rows stops halfway through its body. */
    CUTS_BODIES,
    BYTE_ORDER_MARKS,

    // Filters and order.
    IGNORES_FILTER,
    IGNORES_SELECT,
    /** Every second column that is not the key comes only if {@code $select} names it. */
    WITHHOLDS_PROPERTIES,
    IGNORES_ORDER,
    /** Text is compared without case and without trailing spaces, keys included. */
    IGNORES_CASE,
    /** {@code ne} and {@code not} drop nulls, as SQL does. */
    NEGATION_DROPS_NULLS,
    /** Text in a filter is decoded twice, so a plus sign becomes a space. */
    DECODES_TWICE,
    /** An Edm.Single is widened to a double before it is compared. */
    WIDENS_SINGLES,
    /** The fraction of a second in a literal is dropped. */
    DROPS_FRACTIONS,
    /** 400 for more than 15 comparisons. */
    FEW_TERMS,
    /** 414 past 2,048 characters. */
    SHORT_URLS,
    REFUSES_OR_ACROSS_FIELDS,
    REFUSES_NE_NULL,
    /** 501 for any of {@code $filter}, {@code $select}, {@code $orderby} and {@code $top}. */
    REFUSES_OPTIONS,

    // Navigation.
    /** An expanded collection comes empty, with a link. */
    PAGES_EXPAND,
    /** An expanded collection stops at 20, with no link. */
    CUTS_EXPAND,
    REFUSES_EXPAND,
    IGNORES_EXPAND,
    /** 404 for a key that holds a slash. */
    SLASH_BREAKS_PATH
}
