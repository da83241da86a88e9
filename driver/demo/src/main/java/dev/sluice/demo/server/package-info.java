/**
 * A small read-only OData server, for the demo and the tests. Olingo parses and validates each URL and writes the
 * metadata; the rows come from lists in memory.
 */
@NullMarked
package dev.sluice.demo.server;

import org.jspecify.annotations.NullMarked;
