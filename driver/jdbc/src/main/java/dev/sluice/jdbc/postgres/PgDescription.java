package dev.sluice.jdbc.postgres;

import dev.sluice.jdbc.pgdialect.PgValueType;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a statement before it runs.
 *
 * @param columns empty if it gives no rows, or if only a run can tell its columns
 */
public record PgDescription(List<PgValueType> parameters, Optional<List<PgColumn>> columns) {}
