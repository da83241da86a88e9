package dev.sluice.odata.fetch;

import dev.sluice.http.HttpRequest;
import dev.sluice.http.RefusalException;
import dev.sluice.http.Reply;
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
    private static final Pattern COUNT = Pattern.compile("\\s*(\\d{1,18})\\s*");
    private static final int MAX_COUNT_BYTES = 64;
    private static final long PAST_ANY_END = 2_000_000_000;

    public enum ProbeAnswer {
        YES,
        NO,
        UNKNOWN
    }

    /** The service's count of the rows, unless it refuses or the number may be a cap. */
    public OptionalLong believedCount() {
        OptionalLong count = count();
        long rows = count.orElse(0);
        boolean mayBeCap =
                ServiceMemory.isRound(rows) || (rows >= ServiceMemory.LEAST_CAP && rows == memory().longestPage());
        return mayBeCap && sendsRowAfter(rows) != ProbeAnswer.NO ? OptionalLong.empty() : count;
    }

    /** Whether there are more than this many rows. */
    public ProbeAnswer hasMoreThan(long rows) {
        ProbeAnswer afterEnd = sendsRowAfter(rows);
        if (afterEnd == ProbeAnswer.NO) {
            return ProbeAnswer.NO;
        }
        // A count that agrees may have the same cap, and a row may have come because $skip is ignored.
        boolean more = count().orElse(0) > rows
                || (afterEnd == ProbeAnswer.YES && sendsRowAfter(PAST_ANY_END) == ProbeAnswer.NO);
        return more ? ProbeAnswer.YES : ProbeAnswer.UNKNOWN;
    }

    public ProbeAnswer sendsRowAfter(long rows) {
        if (!plan.resource().canSkip() || memory().refuses(check("$skip"))) {
            return ProbeAnswer.UNKNOWN;
        }
        ODataAddress plain =
                plan.expansion() == null ? address : address.with("$expand", "").with("$select", "");
        ODataAddress skipping = plain.with("$orderby", "").with("$skip", String.valueOf(rows));
        PageChain probe = new PageChain(scan, plan, skipping.with("$top", "1"));
        boolean sent = !probe.sample().isEmpty();
        RefusalException first = probe.refusal();
        if (first != null && blamesRequest(first)) {
            // It may be $top that the service does not take.
            probe = new PageChain(scan, plan, skipping.with("$top", ""));
            sent = !probe.sample().isEmpty();
        }
        RefusalException refusal = probe.refusal();
        if (refusal != null) {
            noteRefused("$skip", refusal);
            return ProbeAnswer.UNKNOWN;
        }
        return sent ? ProbeAnswer.YES : ProbeAnswer.NO;
    }

    /** The service's count of the rows, which may be a cap, unless it refuses. */
    public OptionalLong count() {
        if (!plan.resource().canCount() || memory().refuses(check("$count"))) {
            return OptionalLong.empty();
        }
        ODataService service = scan.service();
        HttpRequest request = service.get(service.url(address.count()), "text/plain, */*;q=0.5");
        try {
            return service.http().fetch(request.named("the count"), scan.execution(), reply -> {
                Matcher count = COUNT.matcher(Reply.text(reply.body().readNBytes(MAX_COUNT_BYTES)));
                return count.matches() ? OptionalLong.of(Long.parseLong(count.group(1))) : OptionalLong.empty();
            });
        } catch (RefusalException e) {
            noteRefused("$count", e);
            return OptionalLong.empty();
        }
    }

    private void noteRefused(String option, RefusalException refusal) {
        requireRefusedOnItsMerits(refusal);
        // The refusal may be of one parent's path, or a passing fault, unless its status blames the request.
        if (blamesRequest(refusal)) {
            memory().noteRefused(check(option));
        }
    }

    public static boolean blamesRequest(RefusalException refusal) {
        return refusal.status() == 400 || refusal.status() == 501;
    }

    private String check(String option) {
        return option + " of " + plan.resource().name()
                + (address.option("$filter").isEmpty() ? "" : " with a filter");
    }

    private ServiceMemory memory() {
        return scan.service().memory();
    }

    /** Fails the scan if the service is down, is busy or rejects the credentials, since that settles nothing. */
    public static void requireRefusedOnItsMerits(RefusalException refusal) {
        boolean aboutTheRequest = refusal.code() == ErrorCode.REMOTE_ERROR || refusal.code() == ErrorCode.PERMISSION;
        if (!aboutTheRequest || refusal.status() == 408 || refusal.status() > 501) {
            throw refusal;
        }
    }
}
