/**
 * Follows an entity set's delta links, for a load that wants only what has changed. Start at {@code DeltaFeed}, which
 * reads the whole set wherever the links cannot be relied on.
 */
@NullMarked
package dev.sluice.odata.feed;

import org.jspecify.annotations.NullMarked;
