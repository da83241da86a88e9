package dev.sluice.jdbc.postgres;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.jdbc.pgcatalog.PgCatalog;
import dev.sluice.jdbc.pgdialect.PgDialect;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.jdbc.session.Runner;
import dev.sluice.jdbc.session.Session;
import dev.sluice.jdbc.session.StatementResult;
import dev.sluice.planner.Planner;
import dev.sluice.planner.Query;
import dev.sluice.planner.algebra.Lineage;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine.Permit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Describes and runs a session's statements in PostgreSQL's dialect. */
public final class PgQueries {

    /** The failures to describe a statement that the values of its parameters may mend. */
    private static final Set<ErrorCode> NEEDS_VALUES = Set.of(ErrorCode.COLUMNS_UNKNOWN, ErrorCode.MISSING_INPUT);

    private final PgDialect dialect;

    private PgQueries(PgDialect dialect) {
        this.dialect = dialect;
    }

    /** Gives a session PostgreSQL's dialect and catalog, for good. Its statements are then parsed by {@link PgDialect#LEXICON}. */
    public static PgQueries open(Session session, PgSettings settings) {
        PgCatalog catalog = new PgCatalog(session, settings);
        session.setDialect(catalog);
        return new PgQueries(catalog.queries());
    }

    /**
     * Validates a statement, and reads no rows. A parameter whose type nothing implies is text.
     *
     * @param declaredOids the types that the client gave to the first parameters
     */
    public PgDescription describe(Runner runner, Commands.Parsed parsed, List<Integer> declaredOids) {
        List<RelDataType> types = IntStream.range(0, Math.max(parsed.parameterCount(), declaredOids.size()))
                .mapToObj(i -> declared(i < declaredOids.size() ? declaredOids.get(i) : 0))
                .collect(Collectors.toCollection(ArrayList::new));
        Command command = parsed.command();
        Optional<List<PgColumn>> columns = Runner.fixedColumns(command).map(PgQueries::plain);
        if ((command instanceof Command.Explain explain ? explain.statement() : command)
                instanceof Command.ReadingCommand reading) {
            Planner planner = runner.planner(reading, Permit.DESCRIBE);
            try {
                if (types.contains(Types.UNKNOWN)) {
                    Map<Integer, RelDataType> implied = planner.plan(reading.query(), new Parameters.Declared(types))
                            .innerParameterTypes();
                    for (int i = 0; i < types.size(); i++) {
                        if (types.get(i).equals(Types.UNKNOWN)) {
                            types.set(
                                    i,
                                    parameterType(implied.getOrDefault(i, Types.TEXT))
                                            .inner());
                        }
                    }
                }
                if (command instanceof Command.QueryCommand) {
                    columns = Optional.of(
                            columns(planner.plan(reading.query(), new Parameters.Declared(types), dialect::shown)));
                }
            } catch (SluiceException e) {
                if (!NEEDS_VALUES.contains(e.code())) {
                    throw e;
                }
            }
        }
        return new PgDescription(types.stream().map(PgQueries::parameterType).toList(), columns);
    }

    private static RelDataType declared(int oid) {
        return oid == 0 || oid == PgType.UNKNOWN_OID
                ? Types.UNKNOWN
                : PgValueType.ofOid(oid)
                        .orElseThrow(() -> new SluiceException(
                                ErrorCode.NOT_SUPPORTED,
                                "A parameter has the type of OID " + Integer.toUnsignedString(oid)
                                        + ", which Sluice lacks. Send it as text."))
                        .inner();
    }

    private static PgValueType parameterType(RelDataType inner) {
        PgValueType type = PgValueType.of(inner);
        return new PgValueType(type.base(), type.array(), PgValueType.NO_MODIFIER);
    }

    /** Runs a statement, or for a query, makes it ready to be read. */
    public PgResult run(Runner runner, Command command, List<PgParameter> parameters) {
        List<@Nullable Object> values = new ArrayList<>();
        for (PgParameter parameter : parameters) {
            try {
                values.add(dialect.constant(parameter.value(), parameter.type()));
            } catch (SluiceException e) {
                throw e.in("$" + (values.size() + 1));
            }
        }
        if (command instanceof Command.QueryCommand select) {
            Query query = runner.planner(select).plan(select.query(), Parameters.of(values), dialect::shown);
            return new PgResult.PgRows(columns(query), query.open());
        }
        StatementResult result = runner.run(command, values, 0);
        return result instanceof StatementResult.ResultRows rows
                ? new PgResult.PgRows(plain(rows.columns()), rows.rows())
                : new PgResult.PgCount(((StatementResult.UpdateCount) result).count());
    }

    private static List<PgColumn> plain(List<Column> columns) {
        return columns.stream()
                .map(column -> new PgColumn(column.name(), PgValueType.of(column.type()), 0, 0))
                .toList();
    }

    private static List<PgColumn> columns(Query query) {
        List<RelDataType> types = query.innerTypes();
        List<PgColumn> columns = new ArrayList<>();
        for (Column column : query.columns()) {
            Optional<Lineage.TableColumn> origin = query.origin(columns.size());
            Optional<SourceTable> table = origin.flatMap(Lineage.TableColumn::table);
            columns.add(new PgColumn(
                    column.name(),
                    origin.isPresent() ? PgValueType.of(column.type()) : PgValueType.of(types.get(columns.size())),
                    table.map(PgCatalog::oidOf).orElse(0),
                    table.map(found ->
                                    found.columns().indexOf(origin.orElseThrow().column()) + 1)
                            .orElse(0)));
        }
        return columns;
    }
}
