package dev.sluice.tests.load;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.NestedArray;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.Verdict;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A source's one table, {@code feed}, whose columns and rows a test sets, and which can stall or fail midway. */
public final class Feed implements Table {
    private static final Map<String, Feed> ALL = new ConcurrentHashMap<>();

    final String id = UUID.randomUUID().toString();
    private final List<Column> columns = new ArrayList<>();
    private volatile int count;
    private volatile IntFunction<Object[]> rows;
    private volatile Consumer<Execution> atEnd = execution -> {};
    private volatile List<Filter> filters = List.of();

    Feed() {
        ALL.put(id, this);
    }

    /** Takes names and types in turn, and clears the rows. */
    Feed columns(Object first, Object... rest) {
        List<Object> all = new ArrayList<>(List.of(first));
        all.addAll(Arrays.asList(rest));
        columns.clear();
        for (int i = 0; i < all.size(); i += 2) {
            columns.add(Column.of((String) all.get(i), (DataType) all.get(i + 1)));
        }
        return values();
    }

    /** Takes the values row by row. */
    Feed values(Object... values) {
        int width = columns.size();
        return generate(values.length / width, row -> Arrays.copyOfRange(values, row * width, (row + 1) * width));
    }

    Feed generate(int count, IntFunction<Object[]> rows) {
        this.count = count;
        this.rows = rows;
        return atEnd(execution -> {});
    }

    /** Takes something to do after the last row, before the stream ends. */
    Feed atEnd(Consumer<Execution> action) {
        atEnd = action;
        return this;
    }

    /** What the latest scan was asked to filter by. */
    List<Filter> filters() {
        return filters;
    }

    void release() {
        ALL.remove(id);
    }

    @Override
    public List<Column> columns() {
        return List.copyOf(columns);
    }

    /** A column {@code parts} is an array, whose elements have commas between. */
    @Override
    public List<NestedArray> arrays(Set<String> expected) {
        Column id = columns.get(0);
        Column parentId = Column.of("feed_id", id.type());
        return List.of(new NestedArray() {
            @Override
            public Column holder() {
                return Column.of("parts", DataType.VARCHAR);
            }

            @Override
            public List<Column> columns() {
                return List.of(parentId, Column.of("part", DataType.VARCHAR));
            }

            @Override
            public Map<Column, Column> repeated() {
                return Map.of(id, parentId);
            }

            @Override
            public RowStream elements(RowStream parents, List<Column> layout) {
                List<Object[]> elements = new ArrayList<>();
                for (Object[] parent; (parent = parents.next()) != null; ) {
                    for (String part : ((String) parent[layout.indexOf(holder())]).split(",", -1)) {
                        elements.add(new Object[] {parent[layout.indexOf(id)], part});
                    }
                }
                return RowStream.of(elements);
            }
        });
    }

    @Override
    public Scan plan(ScanRequest request) {
        int[] picks = request.columns().stream().mapToInt(columns::indexOf).toArray();
        return new Scan() {
            @Override
            public Verdict verdict(Filter filter) {
                return Verdict.declined("a feed has no filters");
            }

            @Override
            public List<String> requests() {
                return List.of("feed");
            }

            @Override
            public RowStream open(Execution execution) {
                filters = request.filters();
                return new Rows(picks, execution);
            }
        };
    }

    private final class Rows implements RowStream {
        private final int[] picks;
        private final Execution execution;
        private int next;

        Rows(int[] picks, Execution execution) {
            this.picks = picks;
            this.execution = execution;
        }

        @Override
        public Object[] next() {
            if (next == count) {
                atEnd.accept(execution);
                return null;
            }
            Object[] row = rows.apply(next++);
            Object[] picked = new Object[picks.length];
            Arrays.setAll(picked, i -> row[picks[i]]);
            return picked;
        }

        @Override
        public void close() {}
    }

    /** {@code type: feed}, whose {@code url} is a feed's id. */
    public static final class Type implements SourceType {
        private static final Setting<String> URL =
                Setting.text("url", "a feed's id").asRequired();

        @Override
        public String name() {
            return "feed";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(URL);
        }

        @Override
        public Source create(String name, Settings settings) {
            return new Source() {
                @Override
                public List<TableInfo> tables(Execution execution) {
                    return List.of(TableInfo.table("feed"));
                }

                @Override
                public Table table(String table, Execution execution) {
                    return ALL.get(settings.get(URL));
                }
            };
        }
    }
}
