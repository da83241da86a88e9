package dev.sluice.jdbc.session;

import dev.sluice.jdbc.config.Configuration;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Optional;

/** The table of a load, or a new view. The warehouse is as configured, and the rest as written. */
record Destination(String warehouse, Optional<String> schema, String name) {
    static Destination of(List<String> written, Session session) {
        if (written.size() > 3) {
            throw new SluiceException(ErrorCode.SYNTAX, "A target is name, warehouse.name or warehouse.schema.name.");
        }
        return new Destination(
                session.warehouseName(
                        written.size() > 1
                                ? written.get(0)
                                : session.configuration().warehouses().get(0).name()),
                written.size() == 3 ? Optional.of(written.get(1)) : Optional.empty(),
                written.get(written.size() - 1));
    }

    /** Where {@code LOAD INTO schema.*} puts its tables. One name is a warehouse's, or else a schema's in the first one. */
    static Destination ofAll(List<String> written, Session session) {
        if (written.size() > 2) {
            throw new SluiceException(ErrorCode.SYNTAX, "A target is schema.*, warehouse.* or warehouse.schema.*.");
        }
        List<String> warehouses = session.configuration().warehouses().stream()
                .map(Configuration.ConfiguredSource::name)
                .toList();
        return written.size() == 1 && Names.match(written.get(0), warehouses).isEmpty()
                ? new Destination(warehouses.get(0), Optional.of(written.get(0)), "*")
                : new Destination(
                        session.warehouseName(written.get(0)),
                        written.stream().skip(1).findFirst(),
                        "*");
    }

    /** Another table of the same schema. */
    Destination sibling(String table) {
        return new Destination(warehouse, schema, table);
    }

    @Override
    public String toString() {
        return warehouse + schema.map(inner -> "." + inner).orElse("") + "." + name;
    }
}
