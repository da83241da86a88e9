package dev.sluice.planner;

import dev.sluice.planner.algebra.Lineage;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.NestedArray;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.RowSpool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/** A query of one table that sets aside the arrays of the rows that it gives, so that one pass serves their elements too. */
public final class ParentQuery {
    /** A rel with some of the table's columns at these positions, whether or not its query selects them. */
    private record Carrying(RelNode rel, List<Integer> positions) {}

    private final Query query;
    private final List<NestedArray> arrays;

    /** The table's columns that the arrays' rows are made from. */
    private final List<Column> needed;

    private RowSpool setAside = new RowSpool();

    /** Throws unless each of the query's rows is one row of one table. See {@link dev.sluice.spi.Table#arrays}. */
    public ParentQuery(Query query, Set<String> expected) {
        this.query = query;
        SourceScan scan = scan(query.rel());
        this.arrays = scan.source().table().arrays(expected);
        this.needed = arrays.stream()
                .flatMap(array -> Stream.concat(Stream.of(array.holder()), array.repeated().keySet().stream()))
                .filter(scan.columns()::contains)
                .distinct()
                .toList();
    }

    private static SourceScan scan(RelNode rel) {
        if (rel instanceof Project || rel instanceof LogicalFilter || rel instanceof Sort) {
            return scan(rel.getInput(0));
        }
        if (rel instanceof SourceScan scan) {
            return scan;
        }
        throw new SluiceException(
                ErrorCode.INVALID_QUERY,
                "children needs a query of one table, with no join, grouping, DISTINCT or UNION.");
    }

    public List<NestedArray> arrays() {
        return arrays;
    }

    /** Those of the query's {@link Query#uniqueColumns} that an array's rows repeat, each with the column that does. */
    public Map<Column, Column> repeatedBy(NestedArray array) {
        Map<Column, Column> repeated = new HashMap<>();
        List<Column> columns = query.uniqueColumns();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Lineage.of(query.rel(), i).map(array.repeated()::get).ifPresent(child -> repeated.put(column, child));
        }
        return repeated;
    }

    /** The query's rows that pass a filter. */
    public RowStream open(Optional<Filter> filter) {
        Query narrowed = filter.map(query::where).orElse(query);
        int width = query.columns().size();
        Carrying carrying = carry(narrowed.rel());
        List<RexNode> fields = Stream.concat(IntStream.range(0, width).boxed(), carrying.positions().stream())
                .map(position -> Rels.field(carrying.rel(), position))
                .toList();
        RowSpool spool = new RowSpool();
        setAside = spool;
        return narrowed.over(Rels.project(carrying.rel(), fields)).open().map(row -> {
            spool.add(Arrays.copyOfRange(row, width, row.length));
            return Arrays.copyOf(row, width);
        });
    }

    /** The elements of an array in the rows that {@link #open} has given. */
    public RowStream elements(NestedArray array) {
        return array.elements(setAside.rows(), needed);
    }

    private Carrying carry(RelNode rel) {
        if (rel instanceof SourceScan scan) {
            return new Carrying(
                    scan, needed.stream().map(scan.columns()::indexOf).toList());
        }
        Carrying input = carry(rel.getInput(0));
        if (rel instanceof Project project) {
            List<RexNode> fields = new ArrayList<>(project.getProjects());
            input.positions().forEach(position -> fields.add(Rels.field(input.rel(), position)));
            return new Carrying(
                    Rels.project(input.rel(), fields),
                    IntStream.range(Rels.width(rel), fields.size()).boxed().toList());
        }
        return new Carrying(rel.copy(rel.getTraitSet(), List.of(input.rel())), input.positions());
    }
}
