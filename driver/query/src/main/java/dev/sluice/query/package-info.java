/**
 * What sluice-query.jar has in place of the database modules that it leaves out.
 * With these, it opens the same sluice.yaml as sluice.jar does.
 */
@NullMarked
package dev.sluice.query;

import org.jspecify.annotations.NullMarked;
