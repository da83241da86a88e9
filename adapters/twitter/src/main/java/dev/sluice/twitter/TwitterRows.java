package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.text.TextValues;
import dev.sluice.twitter.TwitterEndpoint.Newest;
import dev.sluice.twitter.TwitterRoute.Binding;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A scan's rows, part after part. Nothing is fetched until the rows before it have been taken. */
final class TwitterRows implements RowStream {
    private final TwitterScan scan;
    private final Execution execution;
    private final List<Column> columns;
    private final List<Optional<TwitterField>> fields;
    private final RowFilter filter;
    private final Iterator<InputBatch> parts;
    private final Queue<@Nullable Object[]> ready = new ArrayDeque<>();
    private @Nullable ItemReader reader;
    private long wanted;

    TwitterRows(TwitterScan scan, Execution execution) {
        this.scan = scan;
        this.execution = execution;
        this.columns = scan.request.columns();
        this.fields = columns.stream().map(scan.resource::field).toList();
        this.filter = new RowFilter(scan.request);
        this.parts = scan.parts.iterator();
        this.wanted = scan.limit();
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (ready.isEmpty()) {
            if (reader == null || !reader.readPage()) {
                // The newest rows of all may be in any part, so with an order each part has the whole limit.
                if (scan.request
                        .limit()
                        .filter(limit -> !limit.order().isEmpty())
                        .isPresent()) {
                    wanted = scan.limit();
                }
                if (wanted <= 0 || !parts.hasNext()) {
                    reader = null;
                    return null;
                }
                reader = open(parts.next()).orElse(null);
            }
        }
        return ready.remove();
    }

    @Override
    public void close() {}

    private Optional<ItemReader> open(InputBatch part) {
        if (scan.route.binding() == Binding.PATH_BY_NAME) {
            Map<String, String> name =
                    Map.of("usernames", (String) part.values().get(0));
            return scan.api
                    .lookUp("users/by", name, scan.access, execution)
                    .map(user -> new ItemReader(part, id(user)));
        }
        boolean self =
                scan.route.binding() == Binding.PATH_OR_SELF && part.values().isEmpty();
        Object key = self
                ? id(scan.api.self(scan.access, execution))
                : part.values().stream().findFirst().orElse("");
        return Optional.of(new ItemReader(part, key));
    }

    private static Object id(JsonNode user) {
        return TextValues.parse(user.path("id").asText(), DataType.BIGINT);
    }

    /** Reads one part. */
    private final class ItemReader {
        private final InputBatch part;
        private final Map<Column, Object> echoes = new HashMap<>();
        private final TwitterPager pager;
        private final Optional<ListCap> cap;
        /** A list that changes while it is read can show an item on two pages. */
        private final Set<String> seen = new HashSet<>();

        private long discarded;
        private boolean pastStart;

        ItemReader(InputBatch part, Object key) {
            this.part = part;
            scan.route.input().ifPresent(input -> echoes.put(input, key));
            part.granularity().ifPresent(size -> echoes.put(TwitterTables.GRANULARITY, size));

            Map<String, String> bounds = scan.bounds(part, execution.start());
            this.pager = new TwitterPager(scan, scan.endpoint.pathFor(key), scan.parameters(part, bounds), execution);
            this.cap = scan.endpoint.reach() instanceof Newest newest
                    ? Optional.of(new ListCap(scan, newest, key, bounds, execution))
                    : Optional.empty();
        }

        /** False when the part has given all that is wanted of it. */
        boolean readPage() {
            if (wanted <= 0 || pastStart) {
                return false;
            }
            if (!pager.hasNext()) {
                cap.ifPresent(limit -> limit.check(pager.fetched()));
                return false;
            }
            TwitterPage page = pager.next(pageSize());
            for (JsonNode item : page.items()) {
                boolean fresh = !item.has("id") || seen.add(item.get("id").asText());
                List<@Nullable Object[]> rows = fresh ? filter.apply(decode(item, page)) : List.of();
                ready.addAll(rows);
                wanted -= rows.size();
                discarded += rows.isEmpty() ? 1 : 0;
                pastStart = isBefore(TwitterResource.ID, scan.span.ids(), item, page)
                        || isBefore(TwitterResource.CREATED_AT, scan.span.times(), item, page);
            }
            return true;
        }

        /** Pages grow with the number of rows that the filters have dropped, so that a strict filter does not take many requests. */
        private long pageSize() {
            if (scan.route.binding() == Binding.BATCH) {
                return part.values().size();
            }
            return Math.min(Math.max(wanted, discarded), Math.max(scan.firstPage(), pager.fetched()));
        }

        private @Nullable Object[] decode(JsonNode item, TwitterPage page) {
            @Nullable Object[] row = new Object[columns.size()];
            for (int i = 0; i < row.length; i++) {
                Optional<TwitterField> field = fields.get(i);
                row[i] = field.isPresent() ? field.get().read(item, page) : echoes.get(columns.get(i));
            }
            return row;
        }

        private boolean isBefore(TwitterField field, PositionRange range, JsonNode item, TwitterPage page) {
            Object value = range.hasMin() && scan.endpoint.ranges().newestFirst() ? field.read(item, page) : null;
            return value != null && PositionRange.position(value) < range.min();
        }
    }
}
