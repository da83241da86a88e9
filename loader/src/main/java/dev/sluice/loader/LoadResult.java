package dev.sluice.loader;

/**
 * What a load did to its table.
 *
 * @param runId shared by the loads of one statement
 * @param rows how many the query gave
 * @param updated the rows that changed, or that got a new version
 * @param deleted the rows that were removed, marked or closed
 */
public record LoadResult(String runId, long rows, long inserted, long updated, long deleted) {}
