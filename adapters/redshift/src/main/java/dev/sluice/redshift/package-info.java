/**
 * Amazon Redshift as a source and as a warehouse.
 * Rows are staged as gzip CSV in S3, and by COPY into a temporary table.
 */
@NullMarked
package dev.sluice.redshift;

import org.jspecify.annotations.NullMarked;
