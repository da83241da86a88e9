package dev.sluice.jdbc.session;

import dev.sluice.loader.request.LoadQuery;
import dev.sluice.planner.ParentQuery;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.NestedArray;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Relation;
import java.util.List;
import java.util.Optional;

/** The elements of an array in the rows that another load has read, as the query of a child table's load. */
record ElementQuery(LoadQuery parent, ParentQuery reading, NestedArray array) implements LoadQuery {
    @Override
    public List<Column> columns() {
        return array.columns();
    }

    @Override
    public List<Column> key() {
        return List.of();
    }

    @Override
    public String fingerprint() {
        return parent.fingerprint() + array.holder().name();
    }

    @Override
    public Optional<String> formerFingerprint() {
        return Optional.empty();
    }

    @Override
    public boolean isLimited() {
        return parent.isLimited();
    }

    @Override
    public Optional<String> rowDependence(int cursor) {
        return Optional.empty();
    }

    @Override
    public String mask(String text) {
        return parent.mask(text);
    }

    @Override
    public RowStream open(Optional<Filter> filter) {
        return reading.elements(array);
    }

    @Override
    public RowStream openOnly(List<Column> wanted) {
        List<Integer> positions = wanted.stream().map(columns()::indexOf).toList();
        return reading.elements(array)
                .map(row -> positions.stream().map(i -> row[i]).toArray());
    }

    @Override
    public Relation relation(Optional<Filter> filter) throws Declined {
        throw new Declined("its rows come with its parent's");
    }

    @Override
    public Pushdown pushdown() {
        return parent.pushdown();
    }
}
