/**
 * Reads a large collection in ranges of its key, side by side. Start at {@code SliceReader}, which hands out the ranges.
 * It is asked between the pages of a plain read whether slices would pay.
 */
@NullMarked
package dev.sluice.odata.slice;

import org.jspecify.annotations.NullMarked;
