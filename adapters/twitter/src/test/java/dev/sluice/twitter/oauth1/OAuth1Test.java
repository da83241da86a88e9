package dev.sluice.twitter.oauth1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.config.Secret;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Random;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import twitter4j.OAuthAuthorization;

class OAuth1Test {
    private static final int[] CHARACTERS =
            "abzAZ019 #@\"'()*+,-./:;=?&%~_!$[]|\\é中😀".codePoints().toArray();

    private final Random random = new Random(7);

    @Test
    void signsAsTwitter4jDoes() throws ReflectiveOperationException {
        for (int i = 0; i < 1000; i++) {
            String[] keys = {"ck" + i, "c" + text() + "s", i + "-token", "t" + text() + "s"};
            HttpUrl.Builder url = HttpUrl.get(i % 2 == 0 ? "https://api.x.com/2" : "http://127.0.0.1:8123/2")
                    .newBuilder()
                    .addPathSegments("users/" + random.nextLong(Long.MAX_VALUE) + "/tweets");
            for (String name : new String[] {"query", "tweet.fields", "max_results", "pagination_token"}) {
                if (random.nextBoolean()) {
                    url.setQueryParameter(name, text());
                }
            }
            OAuth1 ours = new OAuth1(pair(keys[0], keys[1]), pair(keys[2], keys[3]));

            assertThat(fields(ours.header("GET", url.build(), "nonce" + i, 1_700_000_000L + i)))
                    .as(url.toString())
                    .containsExactlyInAnyOrder(fields(theirs(keys, url.toString(), "nonce" + i, 1_700_000_000L + i)));
        }
    }

    private static String theirs(String[] keys, String url, String nonce, long timestamp)
            throws ReflectiveOperationException {
        OAuthAuthorization signer = OAuthAuthorization.newBuilder()
                .oAuthConsumer(keys[0], keys[1])
                .oAuthAccessToken(keys[2], keys[3])
                .build();
        var token = OAuthAuthorization.class.getDeclaredField("oauthToken");
        Method sign = Arrays.stream(OAuthAuthorization.class.getDeclaredMethods())
                .filter(method ->
                        method.getName().equals("generateAuthorizationHeader") && method.getParameterCount() == 6)
                .findFirst()
                .orElseThrow();
        token.setAccessible(true);
        sign.setAccessible(true);
        return (String) sign.invoke(signer, "GET", url, null, nonce, Long.toString(timestamp), token.get(signer));
    }

    private static String[] fields(String header) {
        assertThat(header).startsWith("OAuth ").contains("oauth_signature=");
        return header.substring("OAuth ".length()).split(", ?", -1);
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(1, 30), 0, CHARACTERS.length).forEach(i -> text.appendCodePoint(CHARACTERS[i]));
        return text.toString();
    }

    private static OAuth1.Pair pair(String key, String secret) {
        return new OAuth1.Pair(new Secret(key), new Secret(secret));
    }
}
