package dev.sluice.rest.fetch;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.ErrorPolicy;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.HttpSettings;
import dev.sluice.http.auth.StandardCredentials;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.FormBody;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.ReplyFormat;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.config.Settings;
import java.io.CharConversionException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import okhttp3.HttpUrl;
import okhttp3.MediaType;

/** A profile joined to an address and credentials. */
public final class RestApi implements AutoCloseable {
    /** How the error starts for a reply in another format. */
    public static final String NOT_JSON = "The reply is not JSON";

    private static final String ACCEPT = "application/json, */*;q=0.5";
    private static final int MAX_MESSAGE = 800;

    private final HttpClient client;
    private final Duration firstPause;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Contacts nobody. The settings include {@link HttpSettings#ALL}. */
    public RestApi(String source, Profile profile, Settings settings) {
        HttpUrl root = settings.find(HttpSettings.URL)
                .or(profile::baseUrl)
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.CONFIGURATION, "The profile has no baseUrl, so the source needs the setting url."));
        client = new HttpClient(
                source,
                root,
                settings,
                ErrorPolicy.STANDARD,
                profile.rateLimit(),
                http -> StandardCredentials.of(http, profile.auth()));
        firstPause = settings.get(HttpSettings.RETRY_DELAY);
        headers.put("Accept", ACCEPT);
        headers.putAll(profile.headers());
    }

    public HttpClient client() {
        return client;
    }

    /**
     * The request for an endpoint's first page, or that starts its export.
     *
     * @param given values as they are to be sent. The other parameters have their constant or default, or are left out.
     */
    public PageRequest firstRequest(Endpoint endpoint, Map<Param, JsonNode> given) {
        RequestSpec spec = endpoint.request();
        Map<RequestSlot, JsonNode> values = new LinkedHashMap<>();
        Optional<JsonNode> body = spec.method() == RequestSpec.Method.GET
                ? Optional.empty()
                : JsonNodes.parse(marked(spec.body().map(JsonNodes::text).orElse("{}"), endpoint));
        for (Param param : spec.params()) {
            Optional<JsonNode> value =
                    Optional.ofNullable(given.get(param)).or(param::constant).or(param::fallback);
            value.ifPresent(sent -> values.put(param.slot(), sent));
            if (value.isEmpty() && param.slot().in() == RequestPart.BODY) {
                body.ifPresent(
                        json -> JsonNodes.removePlaceholder(json, param.slot().pointer()));
            }
        }
        PageRequest request =
                new PageRequest(url(marked(spec.path(), endpoint), values), headers, body, spec.form(), Map.of());
        for (Map.Entry<RequestSlot, JsonNode> value : values.entrySet()) {
            if (value.getKey().in() != RequestPart.PATH) {
                request = request.with(value.getKey(), value.getValue());
            }
        }
        return spec.job().isPresent() ? request : atFirstPosition(request, endpoint);
    }

    /** The request for the first page of rows. For an export, this sends its start and waits until it is done. */
    public PageRequest firstPage(Endpoint endpoint, PageRequest first, Execution execution) {
        return endpoint.request()
                .job()
                .map(job -> atFirstPosition(get(new ExportJob(this, job, first, execution).run()), endpoint))
                .orElse(first);
    }

    private static PageRequest atFirstPosition(PageRequest bare, Endpoint endpoint) {
        Paging paging = endpoint.paging().orElse(Paging.NONE);
        PageRequest request = bare;
        if (paging.scheme() instanceof Paging.Counted counted) {
            request = request.with(counted.slot(), JsonNodes.FACTORY.numberNode(counted.first()));
        } else if (paging.scheme() instanceof Paging.Positioned cursor
                && cursor.slot().in() == RequestPart.BODY) {
            request.body()
                    .ifPresent(json ->
                            JsonNodes.removePlaceholder(json, cursor.slot().pointer()));
        }
        Paging.Size size = paging.size().orElse(null);
        return size == null ? request : request.with(size.slot(), JsonNodes.FACTORY.numberNode(size.rows()));
    }

    /** The profile's own text, with a mark for each placeholder of paging. */
    private static String marked(String text, Endpoint endpoint) {
        String marked = text;
        for (RequestSlot slot : endpoint.paging().orElse(Paging.NONE).slots()) {
            marked = slot.in() == RequestPart.PATH
                    ? marked.replace("{" + slot.name() + "}", PageRequest.mark(slot.name()))
                    : marked;
        }
        return marked;
    }

    private HttpUrl url(String path, Map<RequestSlot, JsonNode> values) {
        return underRoot(RequestSpec.PLACEHOLDER.matcher(path).replaceAll(placeholder -> {
            String name = placeholder.group(1);
            return pathValue(
                    name, JsonNodes.plain(Objects.requireNonNull(values.get(new RequestSlot(RequestPart.PATH, name)))));
        }));
    }

    /** A value, encoded to stand in a path. The name is for the error. */
    static String pathValue(String name, String text) {
        if (text.matches("\\.{0,2}")) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    name + " cannot be " + Values.toSql(text) + ", which in a path would name another resource.");
        }
        return PageRequest.encode(text);
    }

    PageRequest get(HttpUrl url) {
        return new PageRequest(url, headers, Optional.empty(), false, Map.of());
    }

    /** How long to wait before asking about an export for the second time. */
    public Duration firstPause() {
        return firstPause;
    }

    /** The base URL with a path, and perhaps a query, after it. */
    public HttpUrl underRoot(String path) {
        String root = client.root().toString();
        return HttpUrl.get(
                path.isEmpty() || path.startsWith("?")
                        ? root + path
                        : root.replaceFirst("/$", "") + "/" + path.replaceFirst("^/", ""));
    }

    HttpRequest http(PageRequest request, Endpoint endpoint) {
        HttpRequest http = endpoint.request().pagesAreRepeatable()
                ? http(request).repeatable()
                : http(request).once();
        return endpoint.reply()
                .format()
                .syntax()
                .filter(syntax -> syntax != ReplyFormat.Syntax.JSON
                        && ACCEPT.equals(request.headers().get("Accept")))
                .map(syntax -> http.header(
                        "Accept",
                        (syntax == ReplyFormat.Syntax.CSV ? "text/csv" : "application/xml, text/xml") + ", */*;q=0.5"))
                .orElse(http);
    }

    HttpRequest http(PageRequest unfilled) {
        PageRequest request = unfilled.filled();
        String type = Optional.ofNullable(request.headers().get("Content-Type"))
                .filter(written -> MediaType.parse(written) != null)
                .orElse(request.form() ? FormBody.MEDIA_TYPE : "application/json");
        HttpRequest http = request.bodyText()
                .map(body -> HttpRequest.post(request.url(), type, body))
                .orElseGet(() -> HttpRequest.get(request.url()));
        for (Map.Entry<String, String> header : request.headers().entrySet()) {
            http = http.header(header.getKey(), header.getValue());
        }
        return http;
    }

    /** The request with no secret in it, for EXPLAIN. */
    public String show(PageRequest request) {
        return line(request)
                + request.filled().bodyText().map(body -> " " + safe(body)).orElse("");
    }

    private String line(PageRequest request) {
        return (request.body().isPresent() ? "POST " : "GET ")
                + client.show(request.filled().url());
    }

    /** Text from a reply, made fit to show: no secret, no control character, and not too long. */
    public String safe(String text) {
        String masked = client.redact(text).replaceAll("[\\p{Cc}\\p{Cf}]", " ");
        return masked.length() > MAX_MESSAGE ? masked.substring(0, MAX_MESSAGE) + "..." : masked;
    }

    /** An error in reading a reply, which names the request. */
    public SluiceException failure(ErrorCode code, String message, PageRequest request) {
        String line = line(request);
        return new SluiceException(code, message.contains(line) ? message : safe(message) + " (" + line + ")");
    }

    /** A failure to read a reply, as {@code Reply.retry} should see it: only a cut is left to be tried again. */
    Exception diagnose(Exception failure, PageRequest request) {
        if (failure instanceof SluiceException known) {
            return failure(known.code(), known.getMessage(), request);
        }
        if (failure instanceof JsonParseException json
                && !json.getOriginalMessage().contains("end-of-input")) {
            String place = json.getLocation() == null
                    ? ""
                    : " at line " + json.getLocation().getLineNr();
            return failure(ErrorCode.BAD_REPLY, NOT_JSON + place + ".", request);
        }
        return failure instanceof CharConversionException
                ? failure(ErrorCode.BAD_REPLY, NOT_JSON + ", or even text.", request)
                : failure;
    }

    public String login(Prompt prompt, Execution execution) {
        return client.login(prompt, execution);
    }

    @Override
    public void close() {
        client.close();
    }
}
