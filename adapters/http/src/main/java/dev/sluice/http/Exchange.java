package dev.sluice.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.sluice.http.auth.Credentials;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** One request, through all of its redirects and retries. */
final class Exchange {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int ACCEPTED = 202;
    private static final int MAX_REDIRECTS = 10;
    private static final int MAX_RENEWALS = 3;
    private static final int MAX_ERROR_BYTES = 64 * 1024;
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);
    private static final Duration LONGEST_ASKED_WAIT = Duration.ofHours(1);

    private final HttpClient client;
    private final HttpRequest original;
    private final Execution execution;
    private final Credentials credentials;
    private final Diagnosis diagnosis;
    private HttpRequest current;
    private @Nullable Request signed;
    private int redirects;
    private int failures;
    private int throttles;
    private int renewals;
    private int polls;
    private Duration waitedForResult = Duration.ZERO;

    Exchange(HttpClient client, HttpRequest request, Execution execution) {
        this.client = client;
        this.original = request;
        this.current = request;
        this.execution = execution;
        this.credentials = request.credentials == null ? client.credentials : request.credentials;
        this.diagnosis = new Diagnosis(client, request, credentials);
    }

    Reply send() {
        current = original;
        redirects = 0;
        while (true) {
            Reply reply = call();
            if (reply != null && accept(reply)) {
                return reply;
            }
        }
    }

    /** Null if no reply came and it is time to try again. */
    private @Nullable Reply call() {
        Request request = sign();
        client.throttle.enter(execution);
        Attempt attempt;
        IOException failure;
        try {
            attempt = new Attempt(
                    client,
                    execution,
                    current,
                    client.connections.newCall(request, client.isHome(current.url), !original.repeatable));
            try {
                Response response = attempt.call.execute();
                client.answered = true;
                if (client.isHome(current.url)) {
                    client.origin.cookies.keep(response);
                }
                long maxBytes =
                        Math.min(original.maxBytes, (long) client.settings.get(HttpSettings.MAX_REPLY_MB) << 20);
                return new Reply(this, attempt, response, new ReplyBody(response, maxBytes, diagnosis::message));
            } catch (IOException e) {
                failure = e;
            }
        } finally {
            client.throttle.leave();
        }
        attempt.finish(null, 0, 0, attempt.call.isCanceled() ? "cancelled" : diagnosis.cause(failure));
        checkWanted(attempt);
        if (failure instanceof Proxies.TunnelRefused byProxy) {
            throw diagnosis.refused(current.url, byProxy.refusal, "");
        }
        if (!diagnosis.mayPass(failure) || !backOff(Optional.empty(), "no reply")) {
            throw diagnosis.noReply(current.url, failure, tries());
        }
        return null;
    }

    private Request sign() {
        execution.checkRunning();
        if (client.origin.root().isHttps() && !current.url.isHttps()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    diagnosis.message("was sent on to " + client.showAddress(current) + ", which is not encrypted"));
        }
        boolean once = !current.repeatable && !credentials.signsInConnections();
        RequestBody body = current.body == null ? null : requestBody(current.body, once);
        Request request =
                client.origin.prepare(current).method(current.method(), body).build();
        signed = client.isHome(current.url)
                ? client.origin.cookies.addTo(credentials.sign(request, execution))
                : request;
        diagnosis.signedWith(signed);
        return signed;
    }

    /** True for a reply to hand over, and false when it is time to send again. */
    private boolean accept(Reply reply) {
        try {
            String location = reply.headers().get("Location");
            if (REDIRECTS.contains(reply.status()) && location != null) {
                reply.close();
                follow(reply, location);
                return false;
            }
            if (reply.status() / 100 != 2) {
                refused(reply);
                return false;
            }
            renewals = 0;
            if (reply.status() == ACCEPTED && !original.takesAccepted) {
                awaitResult(reply);
                return false;
            }
            diagnosis.rejectWebPage(reply);
            return true;
        } catch (IOException e) {
            recover(reply, e);
            return false;
        } catch (SluiceException e) {
            reply.fail(e.getMessage());
            throw e;
        }
    }

    /** The status 202 says that the result is still being made, so its body is not data. */
    private void awaitResult(Reply reply) {
        Optional<Duration> asked = new Refusal(reply.status(), reply.headers(), "").retryAfter();
        reply.close();
        if (!original.repeatable) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    diagnosis.message("got HTTP 202, so its result is not ready, and it may not be sent again"));
        }
        Duration left = client.settings.get(HttpSettings.TIMEOUT).minus(waitedForResult);
        if (left.isNegative() || left.isZero()) {
            throw new SluiceException(
                    ErrorCode.TIMEOUT,
                    diagnosis.message("still got HTTP 202, so its result is not ready")
                            + " If the service is slow, raise timeout.");
        }
        Duration wanted = Collections.max(List.of(asked.orElse(Duration.ZERO), backoff(polls++), Duration.ofMillis(1)));
        Duration wait = Collections.min(List.of(wanted, left));
        waitedForResult = waitedForResult.plus(wait);
        execution.sleep(wait, "result not ready");
    }

    private void follow(Reply reply, String location) {
        HttpUrl target = reply.url().resolve(location);
        if (target == null || ++redirects > MAX_REDIRECTS) {
            String how = target == null ? "to an address that is not HTTP" : "over " + MAX_REDIRECTS + " times";
            throw new SluiceException(ErrorCode.UNREACHABLE, diagnosis.message("was redirected " + how));
        }
        if (!original.redirectable.test(target)) {
            throw new SluiceException(
                    ErrorCode.UNREACHABLE,
                    diagnosis.message("was redirected to " + client.show(target) + ", where it may not go"));
        }
        boolean keepBody = current.body != null && reply.status() != 303;
        if (keepBody && !(client.isHome(target) && reply.status() >= 307)) {
            throw new SluiceException(
                    ErrorCode.UNREACHABLE,
                    diagnosis.message("was redirected to " + client.showAddress(current.redirected(target, false))
                                    + ", where its body is not sent")
                            + " If that is the service, give its address.");
        }
        current = current.redirected(target, keepBody);
    }

    private void refused(Reply reply) {
        Refusal refusal = new Refusal(reply.status(), reply.headers(), errorBody(reply));
        reply.fail(diagnosis.summary(refusal, ""));
        checkWanted(reply.attempt);
        if (refusal.status() == 401 && renew()) {
            return;
        }
        Optional<Duration> asked = client.errors.askedWait(refusal);
        if (client.errors.isTransient(refusal)) {
            if (asked.isPresent() && asked.get().compareTo(LONGEST_ASKED_WAIT) > 0) {
                throw diagnosis.waitTooLong(refusal, asked.get());
            }
            boolean throttled = refusal.status() == 429 || asked.isPresent();
            if (throttled ? waitOutThrottle(asked) : backOff(asked, "HTTP " + refusal.status())) {
                return;
            }
        }
        throw diagnosis.refused(current.url, refusal, tries());
    }

    /** Whether to send again after a 401. It allows several renewals, since a parallel request may replace a new token. */
    private boolean renew() {
        if (signed == null || !client.isHome(current.url) || renewals++ >= MAX_RENEWALS) {
            return false;
        }
        boolean hadSession = client.origin.cookies.endSession() && signed.header("Cookie") != null;
        return credentials.renew(signed, execution) || hadSession;
    }

    private static String errorBody(Reply reply) {
        try {
            return Reply.text(reply.body().readNBytes(MAX_ERROR_BYTES));
        } catch (IOException cutOff) {
            return "";
        }
    }

    /** Closes a reply that could not be read, and returns when it is time to send again. */
    void recover(Reply reply, Exception failure) {
        IOException broken = reply.raw.failure();
        String cause =
                reply.attempt.call.isCanceled() ? "cancelled" : diagnosis.cause(broken == null ? failure : broken);
        reply.fail(cause);
        checkWanted(reply.attempt);
        if (failure instanceof SluiceException known) {
            throw known;
        }
        if (failure instanceof StreamConstraintsException) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED, diagnosis.message("has a reply past Sluice's limits: " + cause));
        }
        if (broken == null && !reply.raw.ended()) {
            throw new SluiceException(ErrorCode.BAD_REPLY, diagnosis.message("has a malformed reply: " + cause));
        }
        if (!backOff(Optional.empty(), "reply cut off")) {
            throw new SluiceException(
                    ErrorCode.CONNECTION_LOST, diagnosis.message("ended early" + tries() + ": " + cause));
        }
    }

    private void checkWanted(Attempt attempt) {
        execution.checkRunning();
        if (attempt.call.isCanceled() || Thread.currentThread().isInterrupted()) {
            throw new SluiceException(ErrorCode.CANCELLED, diagnosis.message("was cancelled"));
        }
    }

    private boolean backOff(Optional<Duration> asked, String reason) {
        if (!original.repeatable || failures >= client.settings.get(HttpSettings.MAX_RETRIES)) {
            return false;
        }
        execution.sleep(asked.orElse(backoff(failures++)), "retry after " + reason);
        return true;
    }

    /** Waits after being told to slow down, and says whether to try again. These tries are counted apart from failures. */
    private boolean waitOutThrottle(Optional<Duration> asked) {
        client.throttlings.incrementAndGet();
        if (!original.repeatable || throttles >= 2 * client.settings.get(HttpSettings.MAX_RETRIES)) {
            return false;
        }
        Duration backoff = backoff(throttles++);
        execution.sleep(asked.orElse(backoff), "rate limit");
        return true;
    }

    /** Doubles each time, less up to a quarter so that parallel requests spread out. */
    private Duration backoff(int earlier) {
        double millis = client.settings.get(HttpSettings.RETRY_DELAY).toMillis() * Math.pow(2, earlier);
        double jitter = ThreadLocalRandom.current().nextDouble(0.75, 1);
        return Duration.ofMillis((long) (Math.min(millis, (double) LONGEST_BACKOFF.toMillis()) * jitter));
    }

    private String tries() {
        int tries = failures + throttles + 1;
        return tries == 1 ? "" : " after " + tries + " tries";
    }

    /** OkHttp resends a request after some failures, unless its body claims that it can be written only once. */
    private static RequestBody requestBody(HttpRequest.PostBody body, boolean once) {
        byte[] bytes = body.text().getBytes(UTF_8);
        return new RequestBody() {
            @Override
            public MediaType contentType() {
                return body.type();
            }

            @Override
            public long contentLength() {
                return bytes.length;
            }

            @Override
            public boolean isOneShot() {
                return once;
            }

            @Override
            public void writeTo(BufferedSink sink) throws IOException {
                sink.write(bytes);
            }
        };
    }
}
