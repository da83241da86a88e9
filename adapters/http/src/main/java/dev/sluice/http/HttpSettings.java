package dev.sluice.http;

import dev.sluice.http.auth.AuthSettings;
import dev.sluice.http.auth.Credentials;
import dev.sluice.spi.config.Setting;
import java.net.Proxy;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The settings that {@link HttpClient} reads. */
public final class HttpSettings {
    /** Optional, so that an adapter can default it or insist on it. Its query counts as {@code customUrlParams}. */
    public static final Setting<HttpUrl> URL = Setting.of("url", "the service's address", HttpSettings::url);

    public static final Setting<Duration> TIMEOUT = Setting.duration(
                    "timeout", "the longest silence while connecting or reading; 0 for no limit")
            .withDefault("60");
    public static final Setting<Integer> PARALLELISM =
            Setting.integer("parallelism", 1, 64, "the most requests in flight").withDefault("4");
    public static final Setting<Map<String, String>> CUSTOM_HEADERS =
            Setting.pairs("customHeaders", Pattern.compile("\\R|,(?=\\s*[\\w-]+\\s*:)"), "headers for every request");
    static final Setting<Map<String, String>> CUSTOM_URL_PARAMS =
            Setting.pairs("customUrlParams", Pattern.compile("&"), "query parameters for every request");
    static final Setting<Integer> MAX_RETRIES = Setting.integer(
                    "maxRetries", 0, 100, "how often a failed request is sent again")
            .withDefault("4");
    public static final Setting<Duration> RETRY_DELAY = Setting.duration(
                    "retryDelay", "the wait before the first retry, which doubles for each one after")
            .withDefault("250ms");
    static final Setting<RateLimit> RATE_LIMIT =
            Setting.of("rateLimit", "the most requests to send, such as 10/s or 900/15m", RateLimit::parse);
    static final Setting<Integer> MAX_REPLY_MB = Setting.integer(
                    "maxReplyMb", 1, Integer.MAX_VALUE, "the most megabytes in one reply, once unpacked")
            .withDefault("4096");

    public static final Setting<Proxy> PROXY =
            Setting.of("proxy", "http://host:port, socks5://host:port or none", Proxies::parse);

    /** All but the credentials, for an adapter that has {@link Credentials} of its own. */
    public static final List<Setting<?>> TRANSPORT = List.of(
            URL,
            TIMEOUT,
            PARALLELISM,
            CUSTOM_HEADERS,
            CUSTOM_URL_PARAMS,
            MAX_RETRIES,
            RETRY_DELAY,
            RATE_LIMIT,
            MAX_REPLY_MB,
            Tls.TRUST_STORE,
            Tls.TRUST_STORE_PASSWORD,
            Tls.CLIENT_CERTIFICATE,
            Tls.CLIENT_CERTIFICATE_PASSWORD,
            PROXY,
            Proxies.USER,
            Proxies.PASSWORD);

    public static final List<Setting<?>> ALL = Stream.of(TRANSPORT, AuthSettings.OTHERS, AuthSettings.OAUTH2)
            .flatMap(List::stream)
            .toList();

    private HttpSettings() {}

    /** Parses an address for a setting or a profile. The {@link IllegalArgumentException} does not repeat it. */
    public static HttpUrl url(String text) {
        HttpUrl url = HttpUrl.parse(text);
        if (url == null) {
            throw new IllegalArgumentException("must be an address that starts with https:// or http://");
        }
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            throw new IllegalArgumentException("must not hold a user or a password, which have settings of their own");
        }
        return url;
    }
}
