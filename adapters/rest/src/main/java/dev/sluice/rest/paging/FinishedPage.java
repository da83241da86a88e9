package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.ReplySummary;

/**
 * A page that has been read to its end.
 *
 * @param fresh how many of its records were accepted
 * @param checksum of all its records, in order
 * @param repeat whether it had exactly the records of an earlier page, and so was dropped
 */
record FinishedPage(
        PageRequest request, ReplySummary reply, PageClaims claims, long fresh, long checksum, boolean repeat) {}
