/**
 * What the driver hands to the loader: the request for a load or a view,
 * and the query that gives its rows.
 */
@NullMarked
package dev.sluice.loader.request;

import org.jspecify.annotations.NullMarked;
