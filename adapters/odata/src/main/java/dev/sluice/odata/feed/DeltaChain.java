package dev.sluice.odata.feed;

import dev.sluice.http.paging.PageReport;
import dev.sluice.http.paging.PagingGuard;
import dev.sluice.odata.fetch.NextLinkResolver;
import dev.sluice.odata.fetch.ODataPageReader;
import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.payload.EntityLayout;
import dev.sluice.odata.payload.NextLink;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.spi.config.Secret;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The pages of changes that lead from one delta link to the next. No address among them is ever shown. */
final class DeltaChain {
    private final ScanContext scan;
    private final CollectionPlan plan;

    DeltaChain(ScanContext scan, CollectionPlan plan) {
        this.scan = scan;
        this.plan = plan;
    }

    /**
     * Gives the sink each entry, laid out by {@link EntityLayout#ofChanges}. Returns the link that the pages end with, or
     * empty if they have none or the sink wanted no more.
     *
     * @throws RefusalException if the service refuses any page
     */
    Optional<HttpUrl> read(HttpUrl first, RowSink sink) {
        ODataService service = scan.service();
        HttpUrl shown = service.url(service.dialect().set(plan.resource().name()))
                .newBuilder()
                .query(Secret.MASK)
                .build();
        EntityLayout layout = EntityLayout.ofChanges(plan);
        PagingGuard guard = new PagingGuard(first.toString(), PageChain.HABITS);
        for (HttpUrl url = first; ; ) {
            hideTokens(url);
            ODataPageReader.Page page = ODataPageReader.read(
                    scan,
                    service.trackedPage(PageChain.withParameters(plan, url)).shownAs(shown),
                    "page " + (guard.pages() + 1) + " of the changes",
                    layout,
                    sink);
            if (page.refusal() != null) {
                throw page.refusal();
            }
            if (page.stopped()) {
                return Optional.empty();
            }
            Optional<HttpUrl> next = resolve(page.end().next(), url);
            if (guard.after(new PageReport(page.rows(), next.map(HttpUrl::toString)))
                    != PagingGuard.NextMove.CONTINUE) {
                return resolve(page.end().delta(), url);
            }
            url = next.orElseThrow();
        }
    }

    private Optional<HttpUrl> resolve(@Nullable NextLink link, HttpUrl request) {
        return Optional.ofNullable(link).map(found -> NextLinkResolver.resolve(scan.service(), found, request));
    }

    /** A service may repeat a token in an error. */
    private void hideTokens(HttpUrl url) {
        for (int i = 0; i < url.querySize(); i++) {
            String name = url.queryParameterName(i);
            String value = url.queryParameterValue(i);
            if (value != null
                    && !value.isEmpty()
                    && !name.equals("$select")
                    && !plan.parameters().containsKey(name)) {
                scan.service().http().settings().masker().addSignature(value.replace("'", ""));
            }
        }
    }
}
