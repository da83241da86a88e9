/**
 * Decides when a chain of pages has ended, for OData, REST and X alike. A pager sends the requests, and gives {@link
 * dev.sluice.http.paging.PagingGuard} a report of each page.
 */
@NullMarked
package dev.sluice.http.paging;

import org.jspecify.annotations.NullMarked;
