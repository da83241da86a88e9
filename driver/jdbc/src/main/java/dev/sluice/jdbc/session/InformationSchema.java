package dev.sluice.jdbc.session;

import dev.sluice.jdbc.metadata.NamePattern;
import dev.sluice.jdbc.metadata.SchemaWalk;
import dev.sluice.jdbc.metadata.SchemaWalk.PlacedTable;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.ForeignKey;
import dev.sluice.spi.Schema;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The standard's views of the schemas, tables, columns and keys, with types named as PostgreSQL names them. */
record InformationSchema(Session session) implements Schema {
    static final String NAME = "information_schema";

    private static final String CATALOG = "sluice";

    private record ListedColumn(PlacedTable table, Column column, int position) {}

    /** A primary key, or with a target a foreign key. */
    private record Constraint(PlacedTable table, String name, List<Column> columns, Optional<ForeignKey> target) {}

    private record KeyColumn(Constraint constraint, int index) {}

    @Override
    public List<TableInfo> tables(Execution execution) {
        return Stream.of(
                        "columns",
                        "constraint_column_usage",
                        "key_column_usage",
                        "referential_constraints",
                        "schemata",
                        "table_constraints",
                        "tables")
                .map(name -> new TableInfo(name, TableInfo.Kind.VIEW, ""))
                .toList();
    }

    @Override
    public Table table(String name, Execution execution) {
        return switch (name) {
            case "schemata" ->
                new ListTable<String>((wanted, run) -> new SchemaWalk(session, run)
                                .schemas(NamePattern.of(schema -> wanted.test("schema_name", schema))))
                        .with("catalog_name", DataType.VARCHAR, schema -> CATALOG)
                        .with("schema_name", DataType.VARCHAR, schema -> schema);
            case "tables" ->
                ofTable(new ListTable<>(this::places), place -> place)
                        .with(
                                "table_type",
                                DataType.VARCHAR,
                                place -> place.info().kind() == TableInfo.Kind.VIEW ? "VIEW" : "BASE TABLE");
            case "columns" -> columns();
            case "table_constraints" ->
                ofTable(ofConstraint(new ListTable<>(this::constraints), key -> key), Constraint::table)
                        .with(
                                "constraint_type",
                                DataType.VARCHAR,
                                key -> key.target().isEmpty() ? "PRIMARY KEY" : "FOREIGN KEY");
            case "referential_constraints" ->
                ofConstraint(
                                new ListTable<Constraint>((wanted, run) -> constraints(wanted, run).stream()
                                        .filter(key -> key.target().isPresent())
                                        .toList()),
                                key -> key)
                        .with("unique_constraint_catalog", DataType.VARCHAR, key -> CATALOG)
                        .with(
                                "unique_constraint_schema",
                                DataType.VARCHAR,
                                key -> key.table().schema())
                        .with(
                                "unique_constraint_name",
                                DataType.VARCHAR,
                                key -> primaryKeyName(key.target().orElseThrow().targetTable()));
            case "key_column_usage" ->
                ofTable(
                                ofConstraint(new ListTable<>(this::keyColumns), KeyColumn::constraint),
                                use -> use.constraint().table())
                        .with("column_name", DataType.VARCHAR, InformationSchema::ownColumn)
                        .with("ordinal_position", DataType.INTEGER, use -> use.index() + 1)
                        .with(
                                "position_in_unique_constraint",
                                DataType.INTEGER,
                                use -> use.constraint().target().isEmpty() ? null : use.index() + 1);
            default -> referencedColumns();
        };
    }

    private Table columns() {
        return ofTable(new ListTable<>(this::fields), ListedColumn::table)
                .with("column_name", DataType.VARCHAR, field -> field.column().name())
                .with("ordinal_position", DataType.INTEGER, ListedColumn::position)
                .with("column_default", DataType.VARCHAR, field -> null)
                .with("is_nullable", DataType.VARCHAR, field -> field.column().nullable() ? "YES" : "NO")
                .with(
                        "data_type",
                        DataType.VARCHAR,
                        field -> typeNames(field.column().type()).get(0))
                .with(
                        "character_maximum_length",
                        DataType.INTEGER,
                        field -> declared(field, DataType.Kind.VARCHAR, DataType::precision))
                .with("numeric_precision", DataType.INTEGER, field -> switch (field.column()
                        .type()
                        .kind()) {
                    case SMALLINT -> Integer.valueOf(Short.SIZE);
                    case INTEGER -> Integer.valueOf(Integer.SIZE);
                    case BIGINT -> Integer.valueOf(Long.SIZE);
                    case REAL -> Integer.valueOf(24);
                    case DOUBLE -> Integer.valueOf(53);
                    default -> declared(field, DataType.Kind.DECIMAL, DataType::precision);
                })
                .with(
                        "numeric_scale",
                        DataType.INTEGER,
                        field -> field.column().type().kind().isInteger()
                                ? Integer.valueOf(0)
                                : declared(field, DataType.Kind.DECIMAL, DataType::scale))
                .with(
                        "udt_name",
                        DataType.VARCHAR,
                        field -> typeNames(field.column().type()).get(1));
    }

    /** Its table is the one that a key refers to, so a condition on that says nothing of which tables to look at. */
    private Table referencedColumns() {
        return ofConstraint(
                new ListTable<KeyColumn>((wanted, run) -> keyColumns(
                                (column, value) -> column.equals("table_name") || wanted.test(column, value), run))
                        .with("table_catalog", DataType.VARCHAR, use -> CATALOG)
                        .with(
                                "table_schema",
                                DataType.VARCHAR,
                                use -> use.constraint().table().schema())
                        .with(
                                "table_name",
                                DataType.VARCHAR,
                                use -> use.constraint()
                                        .target()
                                        .map(ForeignKey::targetTable)
                                        .orElse(use.constraint().table().info().name()))
                        .with(
                                "column_name",
                                DataType.VARCHAR,
                                use -> use.constraint()
                                        .target()
                                        .map(key -> key.targetColumns().get(use.index()))
                                        .orElse(ownColumn(use))),
                KeyColumn::constraint);
    }

    private static <T> ListTable<T> ofTable(ListTable<T> rows, Function<T, PlacedTable> table) {
        return rows.with("table_catalog", DataType.VARCHAR, row -> CATALOG)
                .with("table_schema", DataType.VARCHAR, row -> table.apply(row).schema())
                .with(
                        "table_name",
                        DataType.VARCHAR,
                        row -> table.apply(row).info().name());
    }

    private static <T> ListTable<T> ofConstraint(ListTable<T> rows, Function<T, Constraint> key) {
        return rows.with("constraint_catalog", DataType.VARCHAR, row -> CATALOG)
                .with(
                        "constraint_schema",
                        DataType.VARCHAR,
                        row -> key.apply(row).table().schema())
                .with("constraint_name", DataType.VARCHAR, row -> key.apply(row).name());
    }

    private List<PlacedTable> places(BiPredicate<String, String> wanted, Execution execution) {
        return new SchemaWalk(session, execution)
                .tables(
                        NamePattern.of(schema ->
                                wanted.test("table_schema", schema) && wanted.test("constraint_schema", schema)),
                        table -> wanted.test("table_name", table.name()));
    }

    private List<ListedColumn> fields(BiPredicate<String, String> wanted, Execution execution) {
        List<ListedColumn> fields = new ArrayList<>();
        new SchemaWalk(session, execution).open(places(wanted, execution), (place, table) -> {
            int before = fields.size();
            table.columns().forEach(column -> fields.add(new ListedColumn(place, column, fields.size() - before + 1)));
        });
        return fields;
    }

    private List<Constraint> constraints(BiPredicate<String, String> wanted, Execution execution) {
        List<Constraint> keys = new ArrayList<>();
        new SchemaWalk(session, execution).open(places(wanted, execution), (place, table) -> {
            if (!table.key().isEmpty()) {
                keys.add(new Constraint(place, primaryKeyName(place.info().name()), table.key(), Optional.empty()));
            }
            table.foreignKeys()
                    .forEach(key -> keys.add(new Constraint(place, key.name(), key.columns(), Optional.of(key))));
        });
        return keys;
    }

    private List<KeyColumn> keyColumns(BiPredicate<String, String> wanted, Execution execution) {
        return constraints(wanted, execution).stream()
                .flatMap(key -> IntStream.range(0, key.columns().size()).mapToObj(index -> new KeyColumn(key, index)))
                .toList();
    }

    private static String ownColumn(KeyColumn use) {
        return use.constraint().columns().get(use.index()).name();
    }

    private static String primaryKeyName(String table) {
        return table + "_pkey";
    }

    private static @Nullable Integer declared(
            ListedColumn field, DataType.Kind kind, Function<DataType, Integer> figure) {
        DataType type = field.column().type();
        return type.kind() == kind && figure.apply(type) != DataType.UNSPECIFIED ? figure.apply(type) : null;
    }

    /** The standard's name, and then PostgreSQL's short one. */
    private static List<String> typeNames(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> List.of("boolean", "bool");
            case SMALLINT -> List.of("smallint", "int2");
            case INTEGER -> List.of("integer", "int4");
            case BIGINT -> List.of("bigint", "int8");
            case DECIMAL -> List.of("numeric", "numeric");
            case REAL -> List.of("real", "float4");
            case DOUBLE -> List.of("double precision", "float8");
            case VARCHAR -> List.of("character varying", "varchar");
            case JSON -> List.of("json", "json");
            case BINARY -> List.of("bytea", "bytea");
            case DATE -> List.of("date", "date");
            case TIME -> List.of("time without time zone", "time");
            case TIMESTAMP -> List.of("timestamp without time zone", "timestamp");
            case INSTANT -> List.of("timestamp with time zone", "timestamptz");
        };
    }
}
