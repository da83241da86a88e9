/**
 * Temporary files, and the form that rows take in them.
 * Whatever keeps rows or replies on disk for the length of a statement does so through these.
 */
@NullMarked
package dev.sluice.spi.disk;

import org.jspecify.annotations.NullMarked;
