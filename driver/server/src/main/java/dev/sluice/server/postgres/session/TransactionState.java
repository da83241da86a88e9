package dev.sluice.server.postgres.session;

import dev.sluice.server.postgres.message.PgState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * A client's transaction. It holds no data, since loads stay outside of it: it only bounds the life of cursors and
 * settings, and keeps the states that clients expect. Outside a block, each Query and each Sync ends one.
 */
public final class TransactionState {
    private static final int MAX_SAVEPOINTS = 100_000;

    private enum TransactionStatus {
        IDLE,
        IN_BLOCK,
        FAILED
    }

    /** What a rollback returns to. */
    private record SavepointMark(String name, ClientSettings.State settings, long portals) {}

    private final ClientSettings settings;
    private final OpenPortals portals;
    private final BiConsumer<PgState, String> warnings;

    /** The newest is first. */
    private final Deque<SavepointMark> savepoints = new ArrayDeque<>();

    private SavepointMark start;
    private TransactionStatus status = TransactionStatus.IDLE;
    private boolean changed;

    TransactionState(ClientSettings settings, OpenPortals portals, BiConsumer<PgState, String> warnings) {
        this.settings = settings;
        this.portals = portals;
        this.warnings = warnings;
        this.start = mark("");
    }

    private SavepointMark mark(String name) {
        return new SavepointMark(name, settings.state(), portals.count());
    }

    /** The letter in ReadyForQuery. */
    public char indicator() {
        return switch (status) {
            case IDLE -> 'I';
            case IN_BLOCK -> 'T';
            case FAILED -> 'E';
        };
    }

    boolean isInBlock() {
        return status != TransactionStatus.IDLE;
    }

    public void checkAdmits(ClientCommand command) {
        if (status == TransactionStatus.FAILED && !command.outlivesFailure()) {
            // Users know these words of PostgreSQL's, and search for them.
            throw PgState.IN_FAILED_SQL_TRANSACTION.error(
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    void checkInBlock(String statement) {
        if (!isInBlock()) {
            throw PgState.NO_ACTIVE_SQL_TRANSACTION.error(statement + " can only be used in a transaction block.");
        }
    }

    /** A warehouse has been changed, for good. */
    void noteChange() {
        changed = true;
    }

    void begin(Map<String, String> modes) {
        if (isInBlock()) {
            warnings.accept(PgState.ACTIVE_SQL_TRANSACTION, "There is already a transaction in progress.");
        }
        status = TransactionStatus.IN_BLOCK;
        settings.transactionModes().forEach((name, value) -> settings.set(name, modes.getOrDefault(name, value), true));
    }

    /** Gives whether it was committed, which a failed transaction never is. */
    boolean end(boolean commit, boolean chain) {
        if (chain) {
            checkInBlock("AND CHAIN");
        } else if (!isInBlock()) {
            warnings.accept(PgState.NO_ACTIVE_SQL_TRANSACTION, "There is no transaction in progress.");
        }
        Map<String, String> modes = settings.transactionModes();
        boolean committed = commit && status != TransactionStatus.FAILED;
        if (!committed) {
            undo(start);
        }
        finish();
        if (chain) {
            begin(modes);
        }
        return committed;
    }

    /** Ends the transaction that a Query or a Sync implies, unless a block is open. */
    public void endImplied() {
        if (!isInBlock()) {
            finish();
        }
    }

    /** A statement has failed. */
    public void fail() {
        undo(savepoints.isEmpty() ? start : savepoints.element());
        if (isInBlock()) {
            status = TransactionStatus.FAILED;
        }
    }

    void savepoint(String name) {
        checkInBlock("SAVEPOINT");
        if (savepoints.size() >= MAX_SAVEPOINTS) {
            throw PgState.PROGRAM_LIMIT_EXCEEDED.error("A transaction may have " + MAX_SAVEPOINTS + " savepoints.");
        }
        savepoints.push(mark(name));
    }

    void release(String name) {
        dropNewerThan(name, "RELEASE SAVEPOINT");
        savepoints.pop();
    }

    void rollbackTo(String name) {
        dropNewerThan(name, "ROLLBACK TO SAVEPOINT");
        undo(savepoints.element());
        status = TransactionStatus.IN_BLOCK;
    }

    private void dropNewerThan(String name, String statement) {
        checkInBlock(statement);
        if (savepoints.stream().noneMatch(mark -> mark.name().equals(name))) {
            throw PgState.INVALID_SAVEPOINT_SPECIFICATION.error("There is no savepoint \"" + name + "\".");
        }
        while (!savepoints.element().name().equals(name)) {
            savepoints.pop();
        }
    }

    private void undo(SavepointMark mark) {
        settings.restore(mark.settings());
        portals.closeAfter(mark.portals());
        if (changed) {
            warnings.accept(PgState.WARNING, "An earlier statement changed a warehouse, and that is not rolled back.");
            changed = false;
        }
    }

    private void finish() {
        settings.dropLocal();
        portals.closeUnheld();
        savepoints.clear();
        status = TransactionStatus.IDLE;
        changed = false;
        start = mark("");
    }
}
