/**
 * A database as a source: its schemas and tables, scans with pushdown, and native queries.
 * Every statement goes through one gateway, which reports it.
 */
@NullMarked
package dev.sluice.database.source;

import org.jspecify.annotations.NullMarked;
