package dev.sluice.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.Names;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** A source's proxy. Without the setting, Java's own choice of proxy stands. */
final class Proxies {
    static final Setting<String> USER = Setting.text("proxyUser", "the user name for an HTTP proxy");
    static final Setting<Secret> PASSWORD = Setting.secret("proxyPassword", "the password for an HTTP proxy");

    private static final String HEADER = "Proxy-Authorization";
    private static final Pattern ADDRESS =
            Pattern.compile("(?:(http|socks5)://)?([\\w.-]+|\\[[0-9a-f:]+]):(\\d{1,4}|[1-5]\\d{4}|6[0-5]\\d{3})/?");

    /** The proxy would not open a tunnel. */
    static final class TunnelRefused extends IOException {
        final transient Refusal refusal;

        TunnelRefused(Refusal refusal) {
            super("the proxy answered " + refusal);
            this.refusal = refusal;
        }
    }

    private Proxies() {}

    static Proxy parse(String text) {
        if (Names.fold(text).equals("none")) {
            return Proxy.NO_PROXY;
        }
        Matcher address = ADDRESS.matcher(Names.fold(text));
        if (!address.matches()) {
            throw new IllegalArgumentException(
                    "must be http://host:port, socks5://host:port or none, with any user in proxyUser");
        }
        return new Proxy(
                "socks5".equals(address.group(1)) ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(address.group(2), Integer.parseInt(address.group(3))));
    }

    static void configure(OkHttpClient.Builder client, Settings settings, boolean tls) {
        Optional<Proxy> proxy = settings.find(HttpSettings.PROXY);
        Optional<String> login = settings.find(USER)
                .map(user -> okhttp3.Credentials.basic(
                        user, settings.find(PASSWORD).map(Secret::reveal).orElse(""), UTF_8));
        if (login.isPresent()
                && proxy.filter(given -> given.type() == Proxy.Type.HTTP).isEmpty()) {
            throw new SluiceException(ErrorCode.CONFIGURATION, "proxyUser needs proxy to be http://host:port.");
        }
        proxy.ifPresent(client::proxy);
        if (!tls && login.isPresent()) {
            client.addInterceptor(chain -> chain.proceed(signed(chain.request(), login.get())));
        }
        client.proxyAuthenticator((route, response) -> {
            Request request = response.request();
            // Inside a tunnel, a 407 comes from the service, which must not get the proxy's password.
            if (!request.method().equals("CONNECT")) {
                return null;
            }
            if ("OkHttp-Preemptive".equals(response.header("Proxy-Authenticate"))) {
                return login.map(header -> signed(request, header)).orElse(null);
            }
            throw new TunnelRefused(new Refusal(response.code(), response.headers(), ""));
        });
    }

    /** Words for an error, such as " through the proxy host:port". They are empty if there is no proxy. */
    static String route(Settings settings) {
        return settings.find(HttpSettings.PROXY)
                .map(proxy -> (InetSocketAddress) proxy.address())
                .map(address -> " through the proxy " + address.getHostString() + ":" + address.getPort())
                .orElse("");
    }

    private static Request signed(Request request, String login) {
        return request.newBuilder().header(HEADER, login).build();
    }
}
