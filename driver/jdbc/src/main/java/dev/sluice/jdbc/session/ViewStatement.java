package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.loader.Loader;
import dev.sluice.loader.request.ViewRequest;
import dev.sluice.planner.Query;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.engine.Declined;
import java.util.List;

/** A CREATE VIEW. The query is Sluice's SQL, and the warehouse keeps a translation of it. */
final class ViewStatement implements WarehouseChange {
    private final Loader loader;
    private final Destination destination;
    private final ViewRequest request;

    ViewStatement(Session session, Command.CreateView view, Query query) {
        this.destination = Destination.of(view.target(), session);
        this.loader = session.loader(destination.warehouse());
        try {
            this.request = new ViewRequest(
                    destination.schema(),
                    destination.name(),
                    view.replace(),
                    query.uniqueColumns(),
                    query.asView(destination.warehouse()));
        } catch (Declined e) {
            throw refusal(e);
        }
    }

    @Override
    public long run(Execution execution) {
        try {
            loader.createView(request, execution);
            return 0;
        } catch (Declined e) {
            throw refusal(e);
        }
    }

    @Override
    public List<String> explain() {
        return List.of((request.replace() ? "Create or replace" : "Create") + " the view " + destination
                + ", which the warehouse itself runs");
    }

    private SluiceException refusal(Declined declined) {
        return new SluiceException(
                ErrorCode.NOT_SUPPORTED,
                destination + " cannot be a view, because " + declined.reason()
                        + ". LOAD INTO makes a table of any query, and EXECUTE ON can create a view in the warehouse's own SQL.");
    }
}
