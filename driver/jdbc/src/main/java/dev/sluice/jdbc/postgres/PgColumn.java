package dev.sluice.jdbc.postgres;

import dev.sluice.jdbc.pgdialect.PgValueType;

/**
 * A column of a result.
 *
 * @param tableOid the OID of the table whose column it copies, or 0
 * @param number that column's place in the table from 1, or 0
 */
public record PgColumn(String name, PgValueType type, int tableOid, int number) {}
