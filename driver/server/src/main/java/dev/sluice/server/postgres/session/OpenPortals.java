package dev.sluice.server.postgres.session;

import com.google.common.collect.Maps;
import dev.sluice.server.ServerContext;
import dev.sluice.server.postgres.message.PgState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A client's portals and cursors, by name. The one with no name gives way to the next such. */
public final class OpenPortals {
    /**
     * @param number how many had been opened before it
     * @param held whether it outlives its transaction's commit
     */
    private record Opened(Portal portal, long number, boolean held) {}

    private final Map<String, Opened> open = new HashMap<>();
    private long count;

    public void add(String name, Portal portal, boolean held) {
        if (name.isEmpty()) {
            close(name);
        } else if (open.containsKey(name)) {
            throw PgState.DUPLICATE_CURSOR.error("There is already a cursor \"" + name + "\".");
        } else if (open.size() >= ServerContext.MAX_STATEMENTS) {
            throw PgState.PROGRAM_LIMIT_EXCEEDED.error("This connection has " + ServerContext.MAX_STATEMENTS
                    + " open cursors, which is the limit. Close some.");
        }
        open.put(name, new Opened(portal, count++, held));
    }

    Optional<Portal> find(String name) {
        return Optional.ofNullable(open.get(name)).map(Opened::portal);
    }

    public Portal get(String name) {
        return find(name).orElseThrow(() -> PgState.INVALID_CURSOR_NAME.error("There is no cursor \"" + name + "\"."));
    }

    /** How many have ever been opened. */
    long count() {
        return count;
    }

    public void close(String name) {
        Opened opened = open.remove(name);
        if (opened != null) {
            opened.portal().close();
        }
    }

    /** Closes those that were opened since {@link #count} gave this. */
    void closeAfter(long earlier) {
        closeIf(opened -> opened.number() >= earlier);
    }

    void closeUnheld() {
        closeIf(opened -> !opened.held());
    }

    void closeAll() {
        closeAfter(0);
    }

    private void closeIf(Predicate<Opened> test) {
        List.copyOf(Maps.filterValues(open, test::test).keySet()).forEach(this::close);
    }
}
