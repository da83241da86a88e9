package dev.sluice.rest.paging;

/**
 * How far one call of an endpoint may run ahead of its reader.
 *
 * @param requests the most that may be open at once
 * @param rows how many are likely to be read. No page that starts after them is asked for early.
 */
public record ReadAhead(int requests, long rows) {
    public static final ReadAhead NONE = new ReadAhead(1, 0);
}
