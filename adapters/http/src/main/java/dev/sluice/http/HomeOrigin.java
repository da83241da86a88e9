package dev.sluice.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.http.auth.AuthSettings;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.SecretMasker;
import dev.sluice.spi.config.Settings;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** The scheme, host and port that a source is configured for, and the headers and parameters that only it may get. */
final class HomeOrigin {
    /** Any other custom parameter or header could be a key, and is treated as one. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(?i)\\$.*|sap-(client|language)|saml2|spnego|(.*-)?version|(cross-)?company|format|accept(-.*)?|content-type|prefer");

    final Cookies cookies;

    private final HttpUrl root;
    private final Map<String, String> headers;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final SecretMasker masker;

    /** The extras are the settings that hold its custom headers, parameters and cookies. */
    HomeOrigin(HttpUrl url, Settings extras, SecretMasker masker) {
        String cookies =
                extras.find(AuthSettings.COOKIES).map(Secret::reveal).orElse("").strip();
        this.root = url.newBuilder().query(null).fragment(null).build();
        this.masker = masker;
        this.headers = extras.find(HttpSettings.CUSTOM_HEADERS).orElse(Map.of());
        this.cookies = new Cookies(cookies);
        url.queryParameterNames()
                .forEach(name -> parameters.put(name, Objects.requireNonNullElse(url.queryParameter(name), "")));
        extras.find(HttpSettings.CUSTOM_URL_PARAMS).ifPresent(parameters::putAll);
        HttpRequest.checkHeader("Cookie", cookies, ErrorCode.CONFIGURATION);

        headers.forEach((name, value) -> HttpRequest.checkHeader(name, value, ErrorCode.CONFIGURATION));
        headers.forEach(this::protect);
        parameters.forEach(this::protect);
    }

    private void protect(String name, String value) {
        if (!HARMLESS.matcher(name).matches()
                && Stream.of(value.split("[\\s;=]+"))
                        .anyMatch(part -> part.length() >= SecretMasker.DISTINCTIVE_LENGTH)) {
            masker.add(value);
        }
    }

    HttpUrl root() {
        return root;
    }

    Set<String> parameterNames() {
        return Set.copyOf(parameters.keySet());
    }

    boolean contains(HttpUrl url) {
        return url.scheme().equals(root.scheme()) && url.host().equals(root.host()) && url.port() == root.port();
    }

    /**
     * The URL as it is sent. At home it gains the custom parameters that it lacks, and elsewhere it loses any that hold
     * a secret. The rest of the query is untouched.
     */
    HttpUrl complete(HttpUrl url) {
        HttpUrl.Builder complete = url.newBuilder();
        String query = url.encodedQuery();
        if (contains(url)) {
            parameters.forEach((name, value) -> {
                if (!url.queryParameterNames().contains(name)) {
                    complete.addEncodedQueryParameter(encode(name).replace("%24", "$"), encode(value));
                }
            });
        } else if (query != null) {
            String kept = Arrays.stream(query.split("&", -1))
                    .filter(parameter -> !isPrivate(parameter))
                    .collect(Collectors.joining("&"));
            complete.encodedQuery(kept.isEmpty() ? null : kept);
        }
        return complete.build();
    }

    /** The request as it is sent, but for its credentials and body. */
    Request.Builder prepare(HttpRequest request) {
        Request.Builder prepared = new Request.Builder()
                .url(complete(request.url))
                .header("User-Agent", "Sluice")
                .header("Accept-Encoding", "gzip");
        boolean home = contains(request.url);
        for (String name : request.headers.names()) {
            if (home || HARMLESS.matcher(name).matches()) {
                prepared.header(name, Objects.requireNonNull(request.headers.get(name)));
            }
        }
        if (home) {
            headers.forEach(prepared::header);
        }
        return prepared;
    }

    /** The URL with no secret in it. */
    String show(HttpUrl url) {
        HttpUrl bare = url.newBuilder()
                .username("")
                .password("")
                .query(null)
                .fragment(null)
                .build();
        String query = url.encodedQuery();
        if (query == null) {
            return masker.maskAddress(bare.toString());
        }
        return masker.maskAddress(Arrays.stream(query.split("&", -1))
                .map(pair -> isPrivate(pair) ? pair.substring(0, pair.indexOf('=') + 1) + Secret.MASK : pair)
                .collect(Collectors.joining("&", bare + "?", "")));
    }

    private boolean isPrivate(String parameter) {
        return masker.holdsSecret(parameter.substring(parameter.indexOf('=') + 1))
                || parameters.entrySet().stream()
                        .filter(custom -> !HARMLESS.matcher(custom.getKey()).matches())
                        .anyMatch(
                                custom -> parameter.equals(encode(custom.getKey()) + "=" + encode(custom.getValue())));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
