package dev.sluice.odata.payload;

/**
 * A link to more rows, as the service wrote it.
 *
 * @param base the reply's context URL or {@code xml:base}, or empty text
 */
public record NextLink(String href, String base) {}
