package dev.sluice.spi;

/** What a load has done to its table. The rows are those that its query gave. */
public record LoadReport(String target, long rows, long inserted, long updated, long deleted) {}
