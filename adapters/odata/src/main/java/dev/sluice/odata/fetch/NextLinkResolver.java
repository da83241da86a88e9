package dev.sluice.odata.fetch;

import dev.sluice.odata.payload.NextLink;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Turns a service's links into URLs at the configured origin. No link is followed anywhere else. */
public final class NextLinkResolver {
    private NextLinkResolver() {}

    /** The URL to follow for a link in the reply to a request, which was sent to the configured origin. */
    public static HttpUrl resolve(ODataService service, NextLink link, HttpUrl request) {
        HttpUrl root = service.root();
        HttpUrl base = base(link, root, request);
        HttpUrl url = base.resolve(link.href());
        if (url != null && service.http().isHome(url)) {
            return url;
        }
        List<String> path = url == null ? null : belowRoot(url, base, root, request);
        if (url == null || path == null) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "The link to the next page leads outside the service"
                            + (url == null ? "" : ", to " + url.scheme() + "://" + url.host() + ":" + url.port())
                            + ", and is not followed.");
        }
        return root.newBuilder()
                .addEncodedPathSegments(String.join("/", path))
                .encodedQuery(url.encodedQuery())
                .build();
    }

    private static HttpUrl base(NextLink link, HttpUrl root, HttpUrl request) {
        if (link.href().startsWith("?")) {
            return request;
        }
        HttpUrl stated = HttpUrl.parse(link.base());
        if (stated != null) {
            return stated;
        }
        // A relative context URL names the metadata, and so the root, though services disagree on how to write that.
        boolean fromRoot = !link.base().isEmpty() || request.encodedPath().equals(pathOf(root.resolve(link.href())));
        return fromRoot ? root : request;
    }

    private static String pathOf(@Nullable HttpUrl url) {
        return url == null ? "" : url.encodedPath();
    }

    /** The segments that follow the service root in a link that names the service as it is known behind a proxy. */
    private static @Nullable List<String> belowRoot(HttpUrl url, HttpUrl base, HttpUrl root, HttpUrl request) {
        List<String> asked = after(request, root);
        int size = url.pathSize();
        if (asked != null
                && size >= asked.size()
                && url.pathSegments()
                        .subList(size - asked.size(), size)
                        .equals(request.pathSegments().subList(root.pathSize() - 1, request.pathSize()))) {
            return asked;
        }
        List<String> stated = base.host().equals(url.host()) && !base.equals(request) ? after(url, base) : null;
        return stated != null || root.pathSize() == 1 ? stated : after(url, root);
    }

    /** The URL's segments after the folder of another, or null if it is not in that folder. */
    private static @Nullable List<String> after(HttpUrl url, HttpUrl other) {
        int depth = other.pathSize() - 1;
        return url.pathSize() > depth
                        && url.pathSegments()
                                .subList(0, depth)
                                .equals(other.pathSegments().subList(0, depth))
                ? url.encodedPathSegments().subList(depth, url.pathSize())
                : null;
    }
}
