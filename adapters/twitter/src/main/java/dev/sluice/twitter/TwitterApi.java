package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.HttpSettings;
import dev.sluice.http.Json;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;

/** One source's calls to X, and what each statement has spent on them. */
final class TwitterApi implements AutoCloseable {
    private static final HttpUrl DEFAULT_ROOT = HttpUrl.get("https://api.x.com");
    private static final long MAX_PAGE_BYTES = 32L << 20;
    private static final int MAX_WARNINGS_A_PAGE = 100;

    private final HttpClient client;
    private final Keyring keyring;
    private final Map<CredentialKind, JsonNode> signedIn = new ConcurrentHashMap<>();
    private final Map<Execution, ReadBudget> budgets = Collections.synchronizedMap(new WeakHashMap<>());

    TwitterApi(String source, Settings settings) {
        HttpUrl root = settings.find(HttpSettings.URL).orElse(DEFAULT_ROOT);
        // Each request names the credentials that sign it.
        this.client = new HttpClient(
                source,
                root,
                settings,
                new TwitterProblems(),
                Optional.empty(),
                unsigned -> (request, execution) -> request);
        this.keyring = new Keyring(client);
    }

    Settings settings() {
        return client.settings();
    }

    Keyring keyring() {
        return keyring;
    }

    ReadBudget budget(Execution execution) {
        return budgets.computeIfAbsent(
                execution, statement -> new ReadBudget(settings().get(TwitterType.MAX_READS)));
    }

    HttpUrl url(String path, Map<String, String> parameters) {
        HttpUrl.Builder url = client.root().newBuilder().addPathSegment("2").addPathSegments(path);
        parameters.forEach(url::addQueryParameter);
        return url.build();
    }

    String show(HttpUrl url) {
        return client.show(HttpRequest.get(url));
    }

    /**
     * Fetches a page, and warns of what is gone or hidden. A first page may be only that news. Any other problem, and any
     * other reply without a result, is an error, since rows may be missing.
     */
    TwitterPage get(HttpUrl url, CredentialKind access, int number, Execution execution) {
        HttpRequest request = HttpRequest.get(url)
                .signedBy(keyring.credentials(access))
                .named("page " + number)
                .limitedTo(MAX_PAGE_BYTES);
        TwitterPage page = client.fetch(request, execution, reply -> {
            TwitterPage read = new TwitterPage(Json.tree(reply));
            reply.rows(read.items().size());
            return read;
        });
        List<JsonNode> problems = page.problems();
        if (!page.isResult() && problems.isEmpty()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "page " + number + " is not a reply of X's API (" + show(url)
                            + "). url is the API's root, without /2.");
        }
        Optional<JsonNode> failure = problems.stream()
                .filter(problem -> !TwitterProblems.isAbsence(problem) || (number > 1 && !page.isResult()))
                .findFirst();
        if (failure.isPresent()) {
            throw new SluiceException(
                    ErrorCode.REMOTE_ERROR,
                    "page " + number + " failed: " + words(failure.get()) + " (" + show(url) + ").");
        }
        int counted = page.meta().path("result_count").asInt();
        if (counted > page.items().size() + problems.size()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "page " + number + " counts " + counted + " items, but holds "
                            + page.items().size() + " (" + show(url) + ").");
        }
        problems.stream()
                .map(this::words)
                .distinct()
                .limit(MAX_WARNINGS_A_PAGE)
                .forEach(words -> execution.listener().warning("X reports: " + words + "."));
        return page;
    }

    private String words(JsonNode problem) {
        return client.quote(TwitterProblems.words(problem).orElseGet(problem::toString));
    }

    /** The user whose credentials these are. Asks once for each connection. */
    JsonNode self(CredentialKind access, Execution execution) {
        JsonNode user = signedIn.get(access);
        if (user == null) {
            user = first("users/me", Map.of(), access, execution)
                    .orElseThrow(() -> new SluiceException(ErrorCode.BAD_REPLY, "X does not say who is signed in."));
            signedIn.put(access, user);
        }
        return user;
    }

    /** Looks one user or post up, for one read. */
    Optional<JsonNode> lookUp(String path, Map<String, String> parameters, CredentialKind access, Execution execution) {
        budget(execution).require(1);
        Optional<JsonNode> user = first(path, parameters, access, execution);
        budget(execution).spend(user.isPresent() ? 1 : 0);
        return user;
    }

    private Optional<JsonNode> first(
            String path, Map<String, String> parameters, CredentialKind access, Execution execution) {
        return get(url(path, parameters), access, 1, execution).items().stream().findFirst();
    }

    /** Tries each kind of credential with its cheapest call. */
    String check(Execution execution) {
        keyring.choose(CredentialKind.ANY);
        List<String> found = new ArrayList<>();
        for (CredentialKind access : CredentialKind.values()) {
            if (keyring.best(Set.of(access)).isEmpty()) {
                continue;
            }
            if (access == CredentialKind.APP) {
                first("usage/tweets", Map.of(), access, execution);
                found.add("bearerToken accepted");
            } else {
                found.add("signed in as @"
                        + client.quote(self(access, execution).path("username").asText()));
            }
        }
        return String.join(", ", found);
    }

    @Override
    public void close() {
        client.close();
    }
}
