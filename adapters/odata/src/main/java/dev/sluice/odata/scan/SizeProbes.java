package dev.sluice.odata.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.http.HttpRequest;
import dev.sluice.http.RefusalException;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.ErrorCode;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Small requests that tell whether a service holds more rows than it sent or counted. Any of them may be refused.
 *
 * @param address of the rows in question
 */
public record SizeProbes(ScanContext scan, CollectionPlan plan, ODataAddress address) {
    private static final Pattern COUNT = Pattern.compile("\\ufeff?\\s*(\\d{1,18})\\s*");
    private static final int MAX_COUNT_BYTES = 64;
    private static final long PAST_ANY_END = 2_000_000_000;

    enum Answer {
        YES,
        NO,
        UNKNOWN
    }

    /** The service's count of the rows, unless it refuses or the number may be a cap. */
    public OptionalLong believedCount() {
        OptionalLong count = count();
        return count.isPresent() && isRound(count.getAsLong()) && sendsRowAfter(count.getAsLong()) != Answer.NO
                ? OptionalLong.empty()
                : count;
    }

    /** Whether someone might have chosen this number as a limit. */
    static boolean isRound(long rows) {
        return rows >= 20
                && (rows % 50 == 0 || Long.bitCount(rows) == 1 || (rows < 100 && (rows % 10 == 0 || rows % 25 == 0)));
    }

    /** Whether there are more than this many rows. */
    Answer hasMoreThan(long rows) {
        Answer afterEnd = sendsRowAfter(rows);
        if (afterEnd == Answer.NO) {
            return Answer.NO;
        }
        // A count that agrees may have the same cap, and a row may have come because $skip is ignored.
        boolean more = count().orElse(0) > rows || (afterEnd == Answer.YES && sendsRowAfter(PAST_ANY_END) == Answer.NO);
        return more ? Answer.YES : Answer.UNKNOWN;
    }

    Answer sendsRowAfter(long rows) {
        if (!plan.resource().canSkip()) {
            return Answer.UNKNOWN;
        }
        ODataAddress plain =
                plan.expansion() == null ? address : address.with("$expand", "").with("$select", "");
        PageChain probe = new PageChain(
                scan,
                plan,
                plain.with("$orderby", "").with("$skip", String.valueOf(rows)).with("$top", "1"));
        boolean sent = !probe.sample().isEmpty();
        RefusalException refusal = probe.refusal();
        return refusal != null ? afterRefusal(refusal, Answer.UNKNOWN) : sent ? Answer.YES : Answer.NO;
    }

    private OptionalLong count() {
        if (!plan.resource().canCount()) {
            return OptionalLong.empty();
        }
        ODataService service = scan.service();
        HttpRequest request = service.get(service.url(address.count()), "text/plain, */*;q=0.5");
        try {
            return service.http().fetch(request.named("the count"), scan.execution(), reply -> {
                Matcher count = COUNT.matcher(new String(reply.body().readNBytes(MAX_COUNT_BYTES), UTF_8));
                return count.matches() ? OptionalLong.of(Long.parseLong(count.group(1))) : OptionalLong.empty();
            });
        } catch (RefusalException e) {
            return afterRefusal(e, OptionalLong.empty());
        }
    }

    /** A service that is down or that rejects the credentials has not refused this request in particular. */
    private static <T> T afterRefusal(RefusalException refusal, T unknown) {
        if (refusal.code() != ErrorCode.REMOTE_ERROR || refusal.status() > 501) {
            throw refusal;
        }
        return unknown;
    }
}
