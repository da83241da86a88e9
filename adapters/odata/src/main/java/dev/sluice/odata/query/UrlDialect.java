package dev.sluice.odata.query;

import dev.sluice.odata.model.ODataVersion;
import dev.sluice.odata.vendor.ODataVendor;

/**
 * What one service's URLs must look like.
 *
 * @param maxLength the characters left for a path and its options, after the service root
 * @param maxTerms the most comparisons in one {@code $filter}
 */
public record UrlDialect(ODataVersion version, int maxLength, int maxTerms, ODataVendor vendor) {
    /** The address of a set or a singleton. */
    public ODataAddress set(String name) {
        return ODataAddress.of(vendor.pathPrefix(name) + ODataAddress.segment(name));
    }
}
