/** Results as JDBC callers see them: the getters of a result set, and the JDBC type and Java class of each of Sluice's types. */
@NullMarked
package dev.sluice.jdbc.result;

import org.jspecify.annotations.NullMarked;
