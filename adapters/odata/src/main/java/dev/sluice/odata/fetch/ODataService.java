package dev.sluice.odata.fetch;

import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.odata.payload.EntityLayout;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.UrlDialect;
import dev.sluice.odata.vendor.ODataVendor;
import java.util.StringJoiner;
import okhttp3.HttpUrl;

/**
 * One service, and how to ask it for rows.
 *
 * @param root ends with a slash
 * @param pageSize the rows to ask for in a page, or 0 to leave that to the service
 * @param acceptsUncheckedPage whether a round first page with no link passes as whole when nothing can check it
 */
public record ODataService(
        HttpClient http,
        HttpUrl root,
        UrlDialect dialect,
        Format format,
        int pageSize,
        boolean formattedValues,
        boolean acceptsUncheckedPage,
        ServiceMemory memory) {
    private static final String TRACK_CHANGES = "odata.track-changes";

    /** The format to ask for. A reply is read in whichever it comes. */
    public enum Format {
        AUTO,
        JSON,
        ATOM
    }

    public ODataVendor vendor() {
        return dialect.vendor();
    }

    public HttpUrl url(ODataAddress address) {
        return HttpUrl.get(root + address.toString());
    }

    /** The request as EXPLAIN shows it. */
    public String show(ODataAddress address) {
        return http.show(HttpRequest.get(url(address)));
    }

    public HttpRequest get(HttpUrl url, String accept) {
        return HttpRequest.get(url)
                .header("Accept", accept)
                .header(
                        dialect.version() == ODataVersion.V4 ? "OData-MaxVersion" : "MaxDataServiceVersion",
                        dialect.version().number() + ".0");
    }

    /** @param limited whether the read has a {@code $top}, which Dataverse ignores beside a page size */
    HttpRequest page(HttpUrl url, boolean limited) {
        return page(url, limited, new StringJoiner(","), accept(format));
    }

    /** A page of a read that is to end in a delta link. Changes have a standard form only in JSON. */
    public HttpRequest trackedPage(HttpUrl url) {
        return page(url, false, new StringJoiner(",").add(TRACK_CHANGES), accept(Format.JSON));
    }

    private HttpRequest page(HttpUrl url, boolean limited, StringJoiner prefer, String accept) {
        if (pageSize > 0 && !limited) {
            prefer.add("odata.maxpagesize=" + pageSize);
        }
        if (formattedValues) {
            prefer.add("odata.include-annotations=\"" + EntityLayout.FORMATTED_VALUE + "\"");
        }
        HttpRequest request = get(url, accept);
        return prefer.length() == 0 ? request : request.header("Prefer", prefer.toString());
    }

    private String accept(Format wanted) {
        String json = dialect.version() == ODataVersion.V3
                ? "application/json;odata=minimalmetadata, application/json;odata=verbose;q=0.9, application/json;q=0.8"
                : "application/json";
        return switch (wanted) {
            case JSON -> json;
            case ATOM -> "application/atom+xml, application/xml;q=0.9";
            case AUTO -> json + ", application/atom+xml;q=0.5, application/xml;q=0.4";
        };
    }
}
