/**
 * Text as every module reads it: values and times, names, LIKE patterns,
 * and users' files.
 */
@NullMarked
package dev.sluice.spi.text;

import org.jspecify.annotations.NullMarked;
