/**
 * Reads a large collection in ranges of its key, side by side. Start at {@code SliceReader}, which hands out the ranges.
 * A {@code KeyOrder} finds the first of them, and checks that they have lost no row.
 */
@NullMarked
package dev.sluice.odata.slice;

import org.jspecify.annotations.NullMarked;
