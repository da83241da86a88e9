/** What every JDBC object of the driver needs: SQLExceptions, warnings and {@code unwrap}. */
@NullMarked
package dev.sluice.jdbc.support;

import org.jspecify.annotations.NullMarked;
