package dev.sluice.jdbc.pgcatalog;

import static java.util.stream.Collectors.joining;

import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.planner.function.text.Quoting;
import dev.sluice.spi.Column;
import java.util.List;

/** A source's table function. */
record CatalogFunction(CatalogNamespace namespace, String name, List<Column> parameters) {
    long oid() {
        return new ObjectKey(ObjectKey.ObjectKind.FUNCTION, namespace.name(), name, "").oid();
    }

    String arguments() {
        return parameters.stream()
                .map(parameter -> Quoting.identifier(parameter.name()) + " "
                        + PgValueType.of(parameter.type()).base().sqlName())
                .collect(joining(", "));
    }
}
