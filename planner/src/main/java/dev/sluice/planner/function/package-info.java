/**
 * SQL's functions, operators and casts, with PostgreSQL's types and answers. The binder builds every call through
 * {@link dev.sluice.planner.function.Calls}, and each subpackage defines one family.
 */
@NullMarked
package dev.sluice.planner.function;

import org.jspecify.annotations.NullMarked;
