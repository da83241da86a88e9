package dev.sluice.twitter.oauth1;

import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpSettings;
import dev.sluice.http.auth.Credentials;
import dev.sluice.http.auth.TokenFile;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import twitter4j.AccessToken;
import twitter4j.OAuthAuthorization;
import twitter4j.RequestToken;
import twitter4j.TwitterException;

/** The OAuth 1.0a sign-in in which X shows the user a PIN, and the access token that it leaves. */
public final class PinLogin {
    private static final String TOKEN = "accessToken";
    private static final String SECRET = "accessTokenSecret";

    private final HttpClient client;

    private final OAuth1.Pair consumer;
    private final TokenFile file;

    public PinLogin(HttpClient client, OAuth1.Pair consumer) {
        this.client = client;

        this.consumer = consumer;
        this.file = new TokenFile(
                client.settings(),
                "oauth1",
                client.root().toString(),
                consumer.key().reveal(),
                client.source());
    }

    public Optional<Credentials> saved() {
        Map<String, String> saved = file.read();
        String token = saved.get(TOKEN);
        String secret = saved.get(SECRET);
        if (token == null || secret == null) {
            return Optional.empty();
        }
        client.protect(token);
        client.protect(secret);
        return Optional.of(new OAuth1(consumer, new OAuth1.Pair(new Secret(token), new Secret(secret))));
    }

    public String run(Prompt prompt) {
        String advice = "Check consumerKey and consumerSecret.";
        try {
            OAuthAuthorization x = authorization();
            RequestToken request = x.getOAuthRequestToken("oob");
            prompt.visit(URI.create(request.getAuthorizationURL()));
            String pin = prompt.ask("Enter the PIN that X shows:")
                    .map(String::strip)
                    .filter(text -> !text.isEmpty())
                    .orElseThrow(() -> new SluiceException(ErrorCode.AUTHENTICATION, "No PIN was entered."));
            advice = "Sign in again, and check the PIN.";
            AccessToken access = x.getOAuthAccessToken(request, pin);
            return file.locked(() -> {
                file.write(Map.of(TOKEN, access.getToken(), SECRET, access.getTokenSecret()));
                return "Signed in as @" + client.quote(access.getScreenName()) + ". The tokens are in " + file.path()
                        + ".";
            });
        } catch (TwitterException e) {
            // Its message can hold the reply, which can hold a token.
            throw e.getStatusCode() > 0
                    ? new SluiceException(
                            ErrorCode.AUTHENTICATION,
                            "X refused the sign-in with HTTP " + e.getStatusCode() + ". " + advice)
                    : new SluiceException(
                            ErrorCode.UNREACHABLE,
                            "The sign-in got no reply from " + client.root().host() + ".");
        }
    }

    private OAuthAuthorization authorization() {
        Properties endpoints = new Properties();
        String oauth = client.root().newBuilder().addPathSegment("oauth").toString();
        endpoints.setProperty("oauth.requestTokenURL", oauth + "/request_token");
        endpoints.setProperty("oauth.authorizationURL", oauth + "/authorize");
        endpoints.setProperty("oauth.accessTokenURL", oauth + "/access_token");
        OAuthAuthorization.OAuthAuthorizationBuilder builder = OAuthAuthorization.newBuilder()
                .load(endpoints)
                .oAuthConsumer(
                        consumer.key().reveal().strip(),
                        consumer.secret().reveal().strip());
        Proxy proxy = client.settings().find(HttpSettings.PROXY).orElse(Proxy.NO_PROXY);
        if (proxy.address() instanceof InetSocketAddress address) {
            builder.httpProxyHost(address.getHostString())
                    .httpProxyPort(address.getPort())
                    .httpProxySocks(proxy.type() == Proxy.Type.SOCKS);
        }
        return builder.build();
    }
}
