package dev.sluice.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.sluice.http.auth.Credentials;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** Puts one request's failures into words. Everything that the service said passes through {@link HttpClient#quote}. */
record Diagnosis(HttpClient client, HttpRequest request, Credentials credentials) {
    private static final int OPENING_BYTES = 24;
    private static final int PAGE_BYTES = 4096;
    private static final Set<String> SPOKEN_SCHEMES = Set.of("basic", "bearer", "oauth");
    private static final Pattern CHALLENGE =
            Pattern.compile("(?:^|,)\\s*([A-Za-z][\\w-]*+)(?=\\s*(?:,|$)|\\s+[^=\\s])");
    private static final Pattern SIGNATURE = Pattern.compile("(?<=[ =\"])[^ =;,\"]{4,}+=*+(?![^ ;,\"])");
    private static final Pattern HTML = Pattern.compile("(?i)<!doctype\\s+html|<(html|head|body)[\\s>]");
    private static final Pattern SIGN_IN = Pattern.compile("(?i)sign.?(in|on)|log.?(in|on)|password|saml|anmeld");

    /** Masks a request's Authorization and Cookie values from now on, since a service may echo them in an error. */
    void signedWith(Request signed) {
        Stream.concat(signed.headers("Authorization").stream(), signed.headers("Cookie").stream())
                .flatMap(header -> SIGNATURE.matcher(header).results())
                .forEach(value -> client.settings.masker().addSignature(value.group()));
    }

    /** A sentence about the request, such as "page 7 ended early (GET https://host/Orders)." */
    String message(String what) {
        return request.subject + " " + what + " (" + client.show(request) + ").";
    }

    String cause(Exception failure) {
        if (failure instanceof SocketTimeoutException) {
            Duration timeout = client.settings.get(HttpSettings.TIMEOUT);
            String length = timeout.toMillisPart() == 0 ? timeout.toSeconds() + " s" : timeout.toMillis() + " ms";
            return "nothing came for " + length + ", which is the timeout";
        }
        if (failure instanceof UnknownHostException) {
            return "the host name is unknown";
        }
        if (failure instanceof JsonEOFException
                || failure instanceof EOFException
                || failure.getCause() instanceof EOFException) {
            return "the service stopped sending";
        }
        String text =
                failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage();
        return client.quote(text == null ? failure.getClass().getSimpleName() : text.replaceAll(", from `[^`]*`", ""));
    }

    /** Whether another try could succeed: not after a bad certificate, nor at an address that has never answered. */
    boolean mayPass(IOException failure) {
        return client.answered ? !(failure instanceof SSLPeerUnverifiedException) : !isWrongAddress(failure);
    }

    private static boolean isWrongAddress(IOException failure) {
        return failure instanceof UnknownHostException
                || failure instanceof ConnectException
                || failure instanceof NoRouteToHostException
                || failure instanceof SSLException
                || failure instanceof SocketTimeoutException;
    }

    SluiceException noReply(HttpUrl url, IOException failure, String tries) {
        String message = message("got no reply from " + url.host() + ":" + url.port() + Proxies.route(client.settings)
                + tries + ": " + cause(failure));
        if (failure instanceof SSLHandshakeException || failure instanceof SSLPeerUnverifiedException) {
            return new SluiceException(
                    ErrorCode.UNREACHABLE,
                    message + " For a private certificate authority, set trustStore. If the service wants a client"
                            + " certificate, set clientCertificate.");
        }
        if (failure instanceof SocketTimeoutException) {
            return new SluiceException(ErrorCode.TIMEOUT, message + " If the service is slow, raise timeout.");
        }
        return !client.answered && isWrongAddress(failure)
                ? new SluiceException(ErrorCode.UNREACHABLE, message + " Check url.")
                : new SluiceException(ErrorCode.CONNECTION_LOST, message);
    }

    /** Such as "HTTP 400 after 3 tries: No property Foo". */
    String summary(Refusal refusal, String tries) {
        String words = client.quote(client.errors.explain(refusal));
        return "HTTP " + refusal.status() + tries + (words.isEmpty() ? "" : ": " + words);
    }

    RefusalException refused(HttpUrl url, Refusal refusal, String tries) {
        ErrorCode code = switch (refusal.status()) {
            case 401, 407 -> ErrorCode.AUTHENTICATION;
            case 403 -> ErrorCode.PERMISSION;
            case 402, 429 -> ErrorCode.LIMIT_EXCEEDED;
            default -> ErrorCode.REMOTE_ERROR;
        };
        String message = message("failed with " + summary(refusal, tries)) + advice(url, refusal);
        return new RefusalException(code, message, refusal);
    }

    RefusalException waitTooLong(Refusal refusal, Duration asked) {
        return new RefusalException(
                ErrorCode.LIMIT_EXCEEDED,
                message("failed with " + summary(refusal, "")) + " The service asks for a wait of " + asked.toMinutes()
                        + " minutes. Try again then.",
                refusal);
    }

    private String advice(HttpUrl url, Refusal refusal) {
        if (refusal.status() == 407) {
            return unspoken(refusal, "Proxy-Authenticate", "proxy", " Check proxyUser and proxyPassword.");
        }
        if (refusal.status() != 401 && refusal.status() != 403) {
            return "";
        }
        if (!client.isHome(url)) {
            return " The reply came from " + url.scheme() + "://" + url.host() + ":" + url.port()
                    + ", which gets no credentials because url names another origin.";
        }
        return refusal.status() == 403
                ? " The account may lack the permission."
                : unspoken(refusal, "WWW-Authenticate", "service", " " + credentials.advice());
    }

    /** Advice that names the sign-in schemes on offer which Sluice lacks. If it has one too, the usual advice comes first. */
    private String unspoken(Refusal refusal, String header, String who, String usual) {
        List<String> offered = refusal.headers().values(header).stream()
                .flatMap(value ->
                        CHALLENGE.matcher(value.replaceAll("\"[^\"]*\"", "x")).results())
                .map(match -> match.group(1))
                .distinct()
                .toList();
        if (refusal.status() == 401 && offered.stream().anyMatch("NTLM"::equalsIgnoreCase)) {
            return credentials.signsInConnections()
                    ? usual
                    : usual + " The service offers NTLM. To use it, set authScheme to ntlm.";
        }
        List<String> lacking = offered.stream()
                .filter(scheme -> !SPOKEN_SCHEMES.contains(Names.fold(scheme)))
                .toList();
        if (lacking.isEmpty()) {
            return usual;
        }
        String schemes = client.quote(String.join(" or ", lacking)) + " sign-in, which Sluice does not support.";
        return lacking.size() == offered.size()
                ? " The " + who + " asks for " + schemes
                : usual + " The " + who + " also offers " + schemes;
    }

    /** Some APIs label their JSON as HTML, and some gateways label their HTML as data, so the bytes decide. */
    void rejectWebPage(Reply reply) throws IOException {
        boolean labelled = reply.mediaType().contains("html");
        String start = Reply.text(reply.raw.peek(labelled ? PAGE_BYTES : OPENING_BYTES))
                .stripLeading();
        boolean markup = start.startsWith("<");
        if (!markup || !(HTML.matcher(start).find() || (labelled && !start.startsWith("<?xml")))) {
            return;
        }
        String page = Reply.text(reply.raw.peek(PAGE_BYTES));
        String title = client.quote(ErrorBodies.message(page));
        String found = (title.isEmpty() ? "" : " titled \"" + title + "\"")
                + (client.isHome(reply.url()) ? "" : " from " + reply.url().host()) + " instead of data";
        if (SIGN_IN.matcher(page).find()
                || SIGN_IN.matcher(reply.url().encodedPath()).find()) {
            throw new SluiceException(
                    ErrorCode.AUTHENTICATION, message("got an HTML sign-in page" + found) + " " + credentials.advice());
        }
        throw new SluiceException(
                ErrorCode.UNREACHABLE,
                message("got an HTML page" + found) + " Check that url is the API's address, and the credentials.");
    }
}
