package dev.sluice.loader.request;

import dev.sluice.spi.Column;
import java.util.Map;

/**
 * The elements of one array in a query's rows, for a table of their own.
 *
 * @param query its rows are those of the parent's latest reading, so it is opened after that has ended, and with no filter
 * @param parentKey for each column of the parent's key, the child's column that repeats it
 */
public record ChildQuery(String array, LoadQuery query, Map<Column, Column> parentKey) {}
