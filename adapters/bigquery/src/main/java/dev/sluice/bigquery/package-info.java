/**
 * BigQuery as a source and as a warehouse, through its REST API.
 * Rows are staged as Avro, and large results are read as Avro.
 */
@NullMarked
package dev.sluice.bigquery;

import org.jspecify.annotations.NullMarked;
