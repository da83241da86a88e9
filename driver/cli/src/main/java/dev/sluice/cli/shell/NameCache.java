package dev.sluice.cli.shell;

import dev.sluice.jdbc.session.Session;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TableInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Names for completion, each list fetched on a thread of its own. A list that cannot be had is empty. */
final class NameCache {
    private record CachedName(String kind, List<String> path) {}

    private final Session session;
    private final Map<CachedName, CompletableFuture<List<String>>> lists = new HashMap<>();
    private Execution execution = Execution.detached();

    NameCache(Session session) {
        this.session = session;
    }

    /** Starts on the list that is most likely to be wanted. */
    @SuppressWarnings("FutureReturnValueIgnored") // it is cached, and never fails
    void prefetch() {
        tables(List.of());
    }

    CompletableFuture<List<String>> schemas(List<String> path) {
        return fetch(new CachedName("schemas", path), lookup -> lookup.schemas(path));
    }

    CompletableFuture<List<String>> tables(List<String> path) {
        return fetch(
                new CachedName("tables", path),
                lookup -> lookup.tables(path).stream().map(TableInfo::name).toList());
    }

    CompletableFuture<List<String>> columns(List<String> table) {
        return fetch(
                new CachedName("columns", table),
                lookup -> lookup.columns(table).stream().map(Column::name).toList());
    }

    /** Drops the lists and stops their fetches. A statement may change the names, and must not wait for a stalled fetch. */
    void forget() {
        execution.stop(new SluiceException(ErrorCode.CANCELLED, "The names are no longer wanted."));
        execution = Execution.detached();
        lists.clear();
    }

    private CompletableFuture<List<String>> fetch(CachedName key, Function<SchemaLookup, List<String>> list) {
        SchemaLookup lookup = new SchemaLookup(session, execution);
        return lists.computeIfAbsent(
                key,
                unused -> CompletableFuture.supplyAsync(() -> list.apply(lookup), NameCache::inBackground)
                        .exceptionally(failure -> List.of()));
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "sluice-completion");
        thread.setDaemon(true);
        thread.start();
    }
}
