package dev.sluice.loader.request;

import dev.sluice.spi.Column;
import dev.sluice.spi.engine.Relation;
import java.util.List;
import java.util.Optional;

/**
 * A CREATE VIEW statement. Names are as the user wrote them.
 *
 * @param columns one for each of the relation's fields, with names that are unique in any letter case
 * @param relation reads only the warehouse that the view is in
 */
public record ViewRequest(
        Optional<String> schema, String name, boolean replace, List<Column> columns, Relation relation) {}
