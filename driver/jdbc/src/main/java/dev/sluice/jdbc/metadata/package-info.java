/** {@link java.sql.DatabaseMetaData}: fixed answers about the driver and its SQL, and listings of schemas, tables and keys. */
@NullMarked
package dev.sluice.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
