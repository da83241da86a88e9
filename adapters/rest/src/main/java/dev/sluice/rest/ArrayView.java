package dev.sluice.rest;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.reply.RowDecoder;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Inputs;
import dev.sluice.spi.NestedArray;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.Verdict;
import dev.sluice.spi.text.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The view {@code Endpoint_Array}, with a row for each element of an array in the records. Its columns are the parent's
 * key, the element's fields, the element's position, and the parent's inputs.
 */
final class ArrayView implements Table, NestedArray {
    private static final List<String> LIKELY_KEYS = List.of("_?id", "uuid|guid|key", ".*(_id|(?-i:Id|ID))");

    private final Table parent;
    private final RecordField array;
    private final boolean inferred;
    private final RestApi api;
    private final List<Column> columns = new ArrayList<>();
    private final Column index;

    /** The parent's column for each of ours that repeats one. */
    private final Map<Column, Column> carried = new LinkedHashMap<>();

    /** @param inferred whether the array's columns come from a sample */
    ArrayView(Table parent, Endpoint endpoint, RecordField array, boolean inferred, RestApi api) {
        this.inferred = inferred;
        this.parent = parent;
        this.array = array;
        this.api = api;
        array.children().forEach(field -> columns.add(field.column()));
        List<Column> key = parent.key().isEmpty() ? likelyKey(parent, endpoint) : parent.key();
        for (int i = 0; i < key.size(); i++) {
            carry(i, key.get(i), endpoint.name() + "_" + key.get(i).name());
        }
        index = Column.of(freeName("_index"), DataType.INTEGER);
        columns.add(index);
        Set<Column> inputs = parent.inputs().columns();
        for (Column input : parent.columns()) {
            if (inputs.contains(input) && !key.contains(input)) {
                boolean taken = !freeName(input.name()).equals(input.name());
                carry(columns.size(), input, taken ? endpoint.name() + "_" + input.name() : input.name());
            }
        }
    }

    static String name(Endpoint endpoint, RecordField array) {
        return endpoint.name() + "_" + array.name();
    }

    /** A guess is good enough to carry, though not to declare as the parent's key. */
    private static List<Column> likelyKey(Table parent, Endpoint endpoint) {
        return LIKELY_KEYS.stream()
                .flatMap(pattern -> parent.columns().stream()
                        .filter(column -> endpoint.column(column.name()).isPresent())
                        .filter(column -> column.name().matches("(?i)" + pattern)))
                .limit(1)
                .toList();
    }

    private void carry(int position, Column theirs, String name) {
        Column ours = Column.of(freeName(name), theirs.type());
        columns.add(position, ours);
        carried.put(ours, theirs);
    }

    private String freeName(String name) {
        return Names.unique(Stream.concat(columns.stream().map(Column::name), Stream.of(name))
                        .toList())
                .get(columns.size());
    }

    @Override
    public List<Column> columns() {
        return List.copyOf(columns);
    }

    @Override
    public Column holder() {
        return array.column();
    }

    @Override
    public Map<Column, Column> repeated() {
        return carried.keySet().stream().collect(toMap(this::theirs, ours -> ours));
    }

    @Override
    public RowStream elements(RowStream rows, List<Column> layout) {
        return layout.contains(holder()) ? new Elements(rows, layout, columns()) : RowStream.of(List.of());
    }

    @Override
    public Inputs inputs() {
        Inputs theirs = parent.inputs();
        return new Inputs(
                ours(theirs.columns()),
                theirs.sufficient().stream().map(this::ours).toList());
    }

    private Set<Column> ours(Set<Column> theirs) {
        return carried.keySet().stream()
                .filter(column -> theirs.contains(carried.get(column)))
                .collect(toSet());
    }

    @Override
    public Scan plan(ScanRequest request) {
        List<Column> wanted = Stream.concat(
                        Stream.of(array.column()),
                        request.columns().stream().filter(carried::containsKey).map(this::theirs))
                .distinct()
                .toList();
        List<Filter> filters = request.filters().stream()
                .filter(this::isOnParent)
                .map(this::forParent)
                .toList();
        Scan scan = parent.plan(new ScanRequest(
                wanted, filters, Optional.empty(), request.pushdown(), List.of(), request.likelyRows(), false));
        return new Scan() {
            @Override
            public Verdict verdict(Filter filter) {
                return isOnParent(filter)
                        ? scan.verdict(forParent(filter))
                        : Verdict.declined("the API cannot filter an array's elements");
            }

            @Override
            public List<String> requests() {
                return scan.requests();
            }

            @Override
            public RowStream open(Execution execution) {
                return new Elements(scan.open(execution), wanted, request.columns());
            }
        };
    }

    private boolean isOnParent(Filter filter) {
        return filter.columns().allMatch(carried::containsKey);
    }

    private Column theirs(Column ours) {
        return Objects.requireNonNull(carried.get(ours));
    }

    private Filter forParent(Filter filter) {
        if (filter instanceof Filter.And and) {
            return new Filter.And(and.terms().stream().map(this::forParent).toList());
        }
        if (filter instanceof Filter.Or or) {
            return new Filter.Or(or.terms().stream().map(this::forParent).toList());
        }
        Column column = theirs(((Filter.Leaf) filter).column());
        if (filter instanceof Filter.Comparison comparison) {
            return new Filter.Comparison(column, comparison.operator(), comparison.value());
        }
        if (filter instanceof Filter.In in) {
            return new Filter.In(column, in.values());
        }
        if (filter instanceof Filter.Like like) {
            return new Filter.Like(column, like.pattern());
        }
        return filter instanceof Filter.IsNull ? new Filter.IsNull(column) : new Filter.IsNotNull(column);
    }

    private static void refuseField(String path) {
        throw new SluiceException(
                ErrorCode.INVALID_VALUE,
                "An element has the field " + path
                        + ", which the sampled ones lacked. Name the columns that you want, or write the array's columns in the profile. A load gives every field a column.");
    }

    private final class Elements implements RowStream {
        private final RowStream parents;
        private final RowDecoder decoder;
        private final Queue<@Nullable Object[]> rows = new ArrayDeque<>();
        private final int arrayAt;
        private final int indexAt;

        /** For each column of a row, its position in the parent's row, or -1. */
        private final int[] sources;

        Elements(RowStream parents, List<Column> parentLayout, List<Column> layout) {
            this.parents = parents;
            // A view has no column for the whole element, so a query for all of its columns would lose a new field.
            boolean readsAll = layout.containsAll(columns);
            this.decoder = new RowDecoder(
                    array.children(), layout, inferred, inferred && readsAll ? ArrayView::refuseField : null);
            this.arrayAt = parentLayout.indexOf(array.column());
            this.indexAt = layout.indexOf(index);
            this.sources = layout.stream()
                    .mapToInt(column -> carried.containsKey(column) ? parentLayout.indexOf(theirs(column)) : -1)
                    .toArray();
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            for (@Nullable Object[] parentRow; rows.isEmpty() && (parentRow = parents.next()) != null; ) {
                if (parentRow[arrayAt] instanceof String json) {
                    expand(json, parentRow);
                }
            }
            return rows.poll();
        }

        /** A value that is not an array counts as an array of one, as APIs made from XML often send it. */
        private void expand(String json, @Nullable Object[] parentRow) {
            try (JsonParser parser = JsonNodes.parserOn(json.startsWith("[") ? json : "[" + json + "]")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    @Nullable Object[] row = new Object[sources.length];
                    for (int i = 0; i < row.length; i++) {
                        row[i] = i == indexAt
                                ? Integer.valueOf(rows.size())
                                : sources[i] < 0 ? null : parentRow[sources[i]];
                    }
                    decoder.decode(parser, row);
                    rows.add(row);
                }
            } catch (SluiceException e) {
                throw new SluiceException(e.code(), api.safe(e.getMessage()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() {
            parents.close();
        }
    }
}
