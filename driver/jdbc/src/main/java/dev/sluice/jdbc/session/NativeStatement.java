package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.planner.Planner;
import dev.sluice.planner.bind.Parameters;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Engine;
import java.util.List;

/** An EXECUTE ON. */
record NativeStatement(String warehouse, Engine engine, Engine.Statement statement) implements WarehouseChange {
    static NativeStatement of(Session session, Command.Execute execute, Planner planner, Parameters parameters) {
        session.checkNativeQueries();
        String warehouse = session.warehouseName(execute.warehouse());
        if (!(planner.evaluate(List.of(execute.sql()), parameters).get(0) instanceof String sql)) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY, "EXECUTE ON takes its statement as text in single quotes.");
        }
        return new NativeStatement(
                warehouse,
                session.source(warehouse).engine().orElseThrow(),
                new Engine.Statement(sql, planner.evaluate(execute.arguments(), parameters)));
    }

    @Override
    public long run(Execution execution) {
        try {
            return engine.execute(statement, execution);
        } catch (SluiceException e) {
            throw e.in(warehouse);
        }
    }

    @Override
    public List<String> explain() {
        return List.of("Send the statement to " + warehouse + " as it is, unchecked");
    }
}
