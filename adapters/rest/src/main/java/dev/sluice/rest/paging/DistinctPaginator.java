package dev.sluice.rest.paging;

import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows links or cursors, and lets no record with an id come on two pages. With a key in the profile it is dropped.
 * Without one it could be a row of its own, so the scan fails. Only whole records are compared, which costs no parsing.
 */
final class DistinctPaginator implements Paginator {
    private static final Pattern NUMBERED =
            Pattern.compile("p|.*(page(number|num|no|index)?|offset|skip)|start(at|index|position)?");

    /** A longer reply is hardly one of many, and is not worth the time that watching takes. */
    private static final int MAX_NUMBERED_PAGE = 10_000;

    private final Paginator paginator;
    private final RecentRecords keys;
    private final RecentHashes earlier = new RecentHashes();
    private RecentHashes onThisPage = new RecentHashes();

    /** Rows can move under a link or a cursor that only counts pages or rows. Null once one has turned out not to. */
    private @Nullable MovementWatch watch;

    private long records;
    private boolean started;
    private boolean distinct;
    private boolean again;

    DistinctPaginator(Paginator paginator, Endpoint endpoint) {
        this.paginator = paginator;
        this.keys = new RecentRecords(endpoint);
        this.watch = paginator.overlaps() ? null : new MovementWatch(new RecentRecords(endpoint), OptionalLong.empty());
    }

    @Override
    public boolean accept(RecordText record) {
        if (!paginator.accept(record)) {
            return false;
        }
        watch = ++records > MAX_NUMBERED_PAGE ? null : watch;
        if (watch != null) {
            watch.note(record);
        }
        if (!started) {
            started = true;
            keys.identify(record);
            distinct = keys.isKeyed();
        }
        long checksum = record.checksum();
        distinct = distinct && onThisPage.add(checksum);
        boolean known = distinct && !earlier.add(checksum);
        again |= known && !keys.isKeyWritten();
        return !(known && keys.isKeyWritten());
    }

    @Override
    public boolean overlaps() {
        return paginator.overlaps();
    }

    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        if (watch != null) {
            watch.check(page);
        }
        Optional<PageRequest> next = paginator.next(page);
        watch = next.filter(DistinctPaginator::isNumbered).isPresent() ? watch : null;
        records = 0;
        if (again && distinct && !page.repeat()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "A record of an earlier page came again, so rows moved or the pages overlap. Give the endpoint a key, to"
                            + " have such a record dropped.");
        }
        again = false;
        onThisPage = new RecentHashes();
        return next;
    }

    private static boolean isNumbered(PageRequest request) {
        Map<String, String> values = new HashMap<>(request.headers());
        request.url()
                .queryParameterNames()
                .forEach(name -> values.put(name, String.valueOf(request.url().queryParameter(name))));
        request.body().ifPresent(body -> body.forEachEntry((name, value) -> values.put(name, value.asText())));
        return values.entrySet().stream()
                .anyMatch(value -> value.getValue().matches("\\d{1,8}")
                        && NUMBERED.matcher(JsonNodes.word(value.getKey())).matches()
                        && !JsonNodes.word(value.getKey()).endsWith("perpage"));
    }
}
