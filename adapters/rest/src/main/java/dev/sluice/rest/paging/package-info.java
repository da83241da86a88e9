/**
 * Reads an endpoint through all of its pages. Each scheme has a paginator, which says what to ask for next, and the
 * paging guard says whether to.
 */
@NullMarked
package dev.sluice.rest.paging;

import org.jspecify.annotations.NullMarked;
