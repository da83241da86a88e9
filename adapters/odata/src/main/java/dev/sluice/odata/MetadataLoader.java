package dev.sluice.odata;

import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.RefusalException;
import dev.sluice.odata.model.CsdlReader;
import dev.sluice.odata.model.ServiceModel;
import dev.sluice.odata.vendor.BusinessCentral;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Finds a service's root and reads its metadata, which connections with the same address and credentials share. */
record MetadataLoader(HttpClient http, Settings settings) {
    private static final long MAX_BYTES = 256L << 20;
    private static final int MAX_CACHED = 16;
    private static final int NOT_MODIFIED = 304;
    private static final Set<Integer> NOT_THERE = Set.of(400, 404, 405, 406, 415, 501);
    private static final String METADATA = "$metadata";
    private static final String ADVICE = "The url must be an OData service's root, below which $metadata lies.";

    private static final Map<String, SoftReference<Metadata>> CACHE =
            Collections.synchronizedMap(new LinkedHashMap<>(MAX_CACHED, 1, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<String, SoftReference<Metadata>> eldest) {
                    return size() > MAX_CACHED;
                }
            });

    /**
     * A service as it was at one moment.
     *
     * @param root ends with a slash
     * @param etag empty if the service gave none
     * @param readAt by {@link System#nanoTime}
     */
    record Metadata(HttpUrl root, ServiceModel model, String etag, long readAt) {}

    /** The metadata that another connection has read within metadataCache, or else the current metadata. */
    Metadata recent(Execution execution) {
        Metadata cached = cached();
        return cached != null
                        && System.nanoTime() - cached.readAt
                                < settings.get(ODataSourceType.METADATA_CACHE).toNanos()
                ? cached
                : current(execution);
    }

    /** Reads the metadata afresh, unless the service says that the cached copy is unchanged. */
    Metadata current(Execution execution) {
        Path file = settings.find(ODataSourceType.METADATA_FILE).orElse(null);
        if (file != null) {
            return read(file);
        }
        Metadata cached = cached();
        Metadata current = cached == null ? discover(execution) : fetch(cached.root, cached, execution);
        CACHE.put(http.identity(), new SoftReference<>(current));
        return current;
    }

    private @Nullable Metadata cached() {
        SoftReference<Metadata> entry = CACHE.get(http.identity());
        return entry == null || settings.find(ODataSourceType.METADATA_FILE).isPresent() ? null : entry.get();
    }

    private Metadata read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw new SluiceException(
                        ErrorCode.LIMIT_EXCEEDED, "It is over the limit of " + (MAX_BYTES >> 20) + " MB.");
            }
            ServiceModel model = CsdlReader.read(in);
            return new Metadata(
                    root(companyDepth() > 0 ? companyDepth() : namesSet(model) ? 1 : 0), model, "", System.nanoTime());
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException ? "there is no such file" : e.getMessage();
            throw new SluiceException(ErrorCode.CONFIGURATION, "metadataFile " + file + " cannot be read: " + cause, e);
        } catch (SluiceException e) {
            throw e.in("metadataFile " + file);
        }
    }

    /** Tries above a company if the configured URL has one, then the URL itself, then its parent in case it is a set's. */
    private Metadata discover(Execution execution) {
        Metadata aboveCompany = companyDepth() == 0 ? null : fetchAbove(companyDepth(), execution);
        if (aboveCompany != null) {
            return aboveCompany;
        }
        try {
            return fetch(root(0), null, execution);
        } catch (RefusalException e) {
            if (!NOT_THERE.contains(e.status())) {
                throw e;
            }
            Metadata parent = segments().isEmpty() ? null : fetchAbove(1, execution);
            if (parent != null && namesSet(parent.model)) {
                return parent;
            }
            throw new SluiceException(ErrorCode.UNREACHABLE, e.getMessage(), e).adding(ADVICE);
        }
    }

    private @Nullable Metadata fetchAbove(int depth, Execution execution) {
        try {
            return fetch(root(depth), null, execution);
        } catch (SluiceException e) {
            execution.checkRunning();
            return null; // The failure at the configured URL is the one to report.
        }
    }

    private Metadata fetch(HttpUrl root, @Nullable Metadata known, Execution execution) {
        HttpRequest plain = HttpRequest.get(
                        root.newBuilder().addEncodedPathSegment(METADATA).build())
                .header("Accept", "application/xml")
                .named("the metadata request")
                .limitedTo(MAX_BYTES);
        HttpRequest request = known == null || known.etag.isEmpty() ? plain : plain.header("If-None-Match", known.etag);
        try {
            return http.fetch(request, execution, reply -> {
                String etag = Objects.requireNonNullElse(reply.headers().get("ETag"), "");
                try {

                    return new Metadata(root, CsdlReader.read(reply.body()), etag, System.nanoTime());
                } catch (SluiceException e) {
                    throw (e.code() == ErrorCode.UNREACHABLE ? e.adding(ADVICE) : e)
                            .in("the reply to " + http.show(request));
                }
            });
        } catch (RefusalException e) {
            if (known == null || e.status() != NOT_MODIFIED) {
                throw e;
            }
            return new Metadata(root, known.model, known.etag, System.nanoTime());
        }
    }

    /** How many segments at the end of the configured URL start with a company's, or 0. */
    private int companyDepth() {
        return (int) segments().stream()
                .dropWhile(segment -> !BusinessCentral.isCompany(segment))
                .count();
    }

    private boolean namesSet(ServiceModel model) {
        List<String> segments = segments();
        String last = segments.isEmpty() ? "" : http.root().pathSegments().get(segments.size() - 1);
        return model.sets().stream().anyMatch(set -> last.equals(set.path()) || last.startsWith(set.path() + "("));
    }

    /** The configured URL less some segments, with a slash at its end. */
    private HttpUrl root(int less) {
        List<String> segments = segments();
        HttpUrl.Builder root = http.root().newBuilder().encodedPath("/");
        segments.subList(0, segments.size() - less).forEach(root::addEncodedPathSegment);
        return root.addPathSegment("").build();
    }

    /** The configured path, without a slash or {@code $metadata} at its end. */
    private List<String> segments() {
        List<String> decoded = http.root().pathSegments();
        int size = decoded.size();
        while (size > 0
                && (decoded.get(size - 1).isEmpty() || decoded.get(size - 1).equals(METADATA))) {
            size--;
        }
        return http.root().encodedPathSegments().subList(0, size);
    }
}
