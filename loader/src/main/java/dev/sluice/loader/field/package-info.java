/**
 * The columns of a load: how each value is checked and measured, and which type of column holds them all.
 * Once the rows are staged, these classes also ask the warehouse about them and look up their keys.
 */
@NullMarked
package dev.sluice.loader.field;

import org.jspecify.annotations.NullMarked;
