package dev.sluice.twitter.oauth1;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.http.auth.Credentials;
import dev.sluice.spi.Execution;
import dev.sluice.spi.config.Secret;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okio.ByteString;

/** Signs requests that have no form body for a user, as RFC 5849 says, with HMAC-SHA1. */
public record OAuth1(Pair consumer, Pair user) implements Credentials {
    public record Pair(Secret key, Secret secret) {}

    @Override
    public Request sign(Request request, Execution execution) {
        String nonce = UUID.randomUUID().toString().replace("-", "");
        String header =
                header(request.method(), request.url(), nonce, Instant.now().getEpochSecond());
        return request.newBuilder().header("Authorization", header).build();
    }

    @Override
    public String advice() {
        return "Check consumerKey, consumerSecret, accessToken and accessTokenSecret, and this machine's clock.";
    }

    String header(String method, HttpUrl url, String nonce, long timestamp) {
        Map<String, String> oauth = new TreeMap<>();
        oauth.put("oauth_consumer_key", consumer.key().reveal().strip());
        oauth.put("oauth_nonce", nonce);
        oauth.put("oauth_signature_method", "HMAC-SHA1");
        oauth.put("oauth_timestamp", Long.toString(timestamp));
        oauth.put("oauth_token", user.key().reveal().strip());
        oauth.put("oauth_version", "1.0");
        String address = url.newBuilder().query(null).fragment(null).toString();
        String base = method + "&" + encode(address) + "&" + encode(parameters(url, oauth));
        String key = encode(consumer.secret().reveal().strip()) + "&"
                + encode(user.secret().reveal().strip());
        oauth.put(
                "oauth_signature",
                ByteString.encodeUtf8(base).hmacSha1(ByteString.encodeUtf8(key)).base64());
        return oauth.entrySet().stream()
                .map(field -> field.getKey() + "=\"" + encode(field.getValue()) + "\"")
                .collect(Collectors.joining(", ", "OAuth ", ""));
    }

    private static String parameters(HttpUrl url, Map<String, String> oauth) {
        List<Map.Entry<String, String>> all = new ArrayList<>(oauth.entrySet());
        for (int i = 0; i < url.querySize(); i++) {
            all.add(Map.entry(url.queryParameterName(i), Objects.requireNonNullElse(url.queryParameterValue(i), "")));
        }
        return all.stream()
                .map(pair -> Map.entry(encode(pair.getKey()), encode(pair.getValue())))
                .sorted(Map.Entry.<String, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
                .map(pair -> pair.getKey() + "=" + pair.getValue())
                .collect(Collectors.joining("&"));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }
}
