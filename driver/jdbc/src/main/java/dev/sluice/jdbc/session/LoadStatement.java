package dev.sluice.jdbc.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.parser.QueryText;
import dev.sluice.loader.request.ChildQuery;
import dev.sluice.loader.request.LoadChanges;
import dev.sluice.loader.request.LoadQuery;
import dev.sluice.loader.request.LoadRequest;
import dev.sluice.planner.FedQuery;
import dev.sluice.planner.ParentQuery;
import dev.sluice.planner.Planner;
import dev.sluice.planner.Query;
import dev.sluice.planner.RowCondition;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.NestedArray;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Relation;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A LOAD INTO, checked and planned, as the loader wants it. */
final class LoadStatement implements LoadQuery {
    private final Session session;
    private final Destination destination;
    private final LoadRequest request;
    private final Query query;

    private final Optional<FedQuery> feed;
    private final QueryText text;

    /** What besides its text tells this query from another: its parameters' values, and the sources that it reads. */
    private final List<String> identity = new ArrayList<>();

    /** Null unless the loader has asked for the {@link #children}. */
    private @Nullable ParentQuery parent;

    LoadStatement(Session session, Command.LoadCommand load, List<@Nullable Object> values, Planner planner) {
        this(session, Destination.of(load.target(), session), load, values, planner);
    }

    LoadStatement(
            Session session,
            Destination destination,
            Command.LoadCommand load,
            List<@Nullable Object> values,
            Planner planner) {
        Parameters parameters = Parameters.of(values);
        this.session = session;
        this.destination = destination;
        Map<String, String> options = new LinkedHashMap<>();
        for (Command.Option option : load.options()) {
            if (options.put(option.name(), text(option.name(), option.value(), planner, parameters)) != null) {
                throw new SluiceException(ErrorCode.INVALID_QUERY, "The option " + option.name() + " is given twice.");
            }
        }

        this.text = load.text();
        values.stream()
                .skip(text.firstParameter())
                .forEach(value -> identity.add(value == null ? "NULL" : Values.toSql(value)));
        this.query = planner.plan(load.query(), parameters);
        LoadRequest.Mode mode = load.mode();
        if (load.slice().isPresent()) {
            Command.Condition slice = load.slice().get();
            RowCondition condition = planner.condition(slice.expression(), query, parameters, "REPLACE WHERE");
            mode = new LoadRequest.ReplaceWhere(condition.test(), condition.expression(), slice.text());
        }
        this.feed = FeedChanges.feedFor(mode, query);
        this.request = new LoadRequest(destination.schema(), destination.name(), mode, options);
        session.configuration()
                .entries()
                .filter(entry ->
                        query.mounts().stream().anyMatch(mount -> mount.name().equals(entry.name())))
                .forEach(entry -> identity.add(entry.name() + entry.identity().reveal()));
    }

    /** An option's value: a name stands for itself, a list in parentheses has commas, and anything else is evaluated. */
    private static String text(String option, ExpressionNode value, Planner planner, Parameters parameters) {
        if (value instanceof ExpressionNode.NameNode name && name.parts().size() == 1) {
            return name.last();
        }
        if (value instanceof ExpressionNode.Operation list && list.name().equals("ROW")) {
            return list.operands().stream()
                    .map(item -> text(option, item, planner, parameters))
                    .collect(joining(", "));
        }
        Object result = planner.evaluate(List.of(value), parameters).get(0);
        if (result == null) {
            throw new SluiceException(ErrorCode.INVALID_VALUE, "The option " + option + " is NULL.");
        }
        return Values.toText(result);
    }

    Destination destination() {
        return destination;
    }

    LoadRequest request() {
        return request;
    }

    /** Whether it has {@code children = true} though its table has no arrays. Known once the loader has checked it. */
    boolean isChildless() {
        return parent != null && parent.arrays().isEmpty();
    }

    List<String> explain() {
        List<String> lines = new ArrayList<>();
        lines.add("Load into " + destination + ", " + checkedMode());
        try {
            String sql = session.loader(destination.warehouse()).ownQuery(request, this);
            lines.add("  Run in " + destination.warehouse() + ", so that no rows pass through Sluice");
            lines.add("    - request: " + sql);
        } catch (Declined e) {
            if (query.mounts().equals(List.of(session.mount(destination.warehouse())))) {
                lines.add("  - the rows pass through Sluice, because " + e.reason());
            }
            query.explain().forEach(line -> lines.add("  " + line));
        }
        return lines;
    }

    /** The mode in words. Throws if it or the options do not suit the query. */
    String checkedMode() {
        session.loader(destination.warehouse()).check(request, this);
        List<String> arrays =
                arrays().stream().map(array -> childTable(array).name()).toList();
        return describe(request.mode()) + (arrays.isEmpty() ? "" : "; its arrays go to " + String.join(", ", arrays));
    }

    /** Tells a dry run what the table would be like. */
    void foretell(Function<String, Forecast> forecasts, Execution execution) {
        boolean drops = request.mode() instanceof LoadRequest.Staging
                && Names.match("missing_columns", request.options().keySet()).isEmpty();
        forecasts.apply(destination.warehouse()).expect(destination, columns(), !drops, execution);
        arrays().forEach(array ->
                forecasts.apply(destination.warehouse()).expect(childTable(array), array.columns(), !drops, execution));
    }

    private List<NestedArray> arrays() {
        return parent == null ? List.of() : parent.arrays();
    }

    private Destination childTable(NestedArray array) {
        return destination.sibling(destination.name() + "_" + array.holder().name());
    }

    private String describe(LoadRequest.Mode mode) {
        if (mode instanceof LoadRequest.Keyed keyed) {
            List<String> keys =
                    keyed.keys().isEmpty() ? key().stream().map(Column::name).toList() : keyed.keys();
            return (mode instanceof LoadRequest.History ? "keeping history on " : "merging on ")
                    + String.join(", ", keys)
                    + keyed.incremental()
                            .map(how -> how instanceof LoadRequest.ByColumn by
                                    ? "; after the first run, a lower bound on " + by.column()
                                            + " is added to the query"
                                    : describeFeed())
                            .orElse("");
        }
        if (mode instanceof LoadRequest.ReplaceWhere slice) {
            return "replacing its rows where " + slice.text();
        }
        return mode instanceof LoadRequest.Append ? "adding to its rows" : "replacing its rows";
    }

    private String describeFeed() {
        return feed.map(changes -> "; after the first run, only the source's feed of changes is read"
                        + (changes.isDeclared() ? "" : ", if it proves to have one"))
                .orElse("; read in full, as it has no feed of changes");
    }

    @Override
    public List<Column> columns() {
        return query.uniqueColumns();
    }

    @Override
    public List<Column> key() {
        return query.key();
    }

    @Override
    public String fingerprint() {
        return digest(text.canonical());
    }

    @Override
    public Optional<String> formerFingerprint() {
        return text.asOfFirstRelease().map(this::digest);
    }

    private String digest(String query) {
        return Hashing.sha256()
                .hashString(Stream.concat(Stream.of(query), identity.stream()).collect(joining("\0")), UTF_8)
                .toString();
    }

    @Override
    public boolean isLimited() {
        return query.isLimited();
    }

    @Override
    public Optional<String> rowDependence(int cursor) {
        return query.rowDependence(cursor);
    }

    @Override
    public String mask(String text) {
        return session.mask(text);
    }

    @Override
    public RowStream open(Optional<Filter> filter) {
        return parent == null ? filter.map(query::where).orElse(query).open() : parent.open(filter);
    }

    @Override
    public List<ChildQuery> children(Set<String> expected) {
        ParentQuery reading = parent == null || !expected.isEmpty() ? new ParentQuery(query, expected) : parent;
        parent = reading;
        return reading.arrays().stream()
                .map(array -> new ChildQuery(
                        array.holder().name(), new ElementQuery(this, reading, array), reading.repeatedBy(array)))
                .toList();
    }

    @Override
    public RowStream openOnly(List<Column> columns) {
        return query.select(columns).open();
    }

    @Override
    public LoadChanges changes(Optional<Secret> link) {
        return new FeedChanges(this, feed, link);
    }

    @Override
    public Relation relation(Optional<Filter> filter) throws Declined {
        return filter.map(query::where).orElse(query).asRelation(destination.warehouse());
    }

    @Override
    public Pushdown pushdown() {
        return session.mount(destination.warehouse()).pushdown();
    }
}
