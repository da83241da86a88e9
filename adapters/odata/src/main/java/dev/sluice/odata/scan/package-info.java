/**
 * Reads the plans of {@code dev.sluice.odata.query}, so that every wanted row comes exactly once. Start at
 * {@code CollectionReader}: it tries a plan, and when the service will not answer that one, it tries the next.
 */
@NullMarked
package dev.sluice.odata.scan;

import org.jspecify.annotations.NullMarked;
