package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.HttpSettings;
import dev.sluice.http.auth.AuthScheme;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;

/** What the wizard proposes for a new endpoint, from the reply to one live call. */
public final class EndpointDraft implements AutoCloseable {
    /** The file that the endpoint will go in, with its text if it exists. */
    public record DraftTarget(String name, Optional<String> text) {}

    /** A way to read the reply, with the number of records that it gives. */
    public record RowsOption(RowLocation layout, long records) {}

    private final DraftTarget target;
    private final Profile profile;
    private final CredentialSettings credentials;
    private final Settings settings;
    private final Endpoint blank;
    private final RestApi api;
    private final TrialCalls calls;
    private final HttpUrl base;
    private final ReplySample sample;

    /**
     * Sends the call.
     *
     * @param given settings of the source, such as its credentials
     */
    public EndpointDraft(
            String name, PastedCall call, Map<String, String> given, DraftTarget target, Execution execution) {
        Optional<Profile> existing = target.text().map(text -> Profile.parse(target.name(), text));
        if (name.isBlank() || existing.flatMap(found -> found.endpoint(name)).isPresent()) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    name.isBlank()
                            ? "The endpoint needs a name."
                            : target.name() + " already has an endpoint " + name + ". Choose another name.");
        }
        credentials = new CredentialSettings(given);
        base = credentials
                .settings()
                .find(HttpSettings.URL)
                .or(() -> existing.flatMap(Profile::baseUrl))
                .orElseGet(call::origin);
        Endpoint pasted = call.endpoint(name, base, credentials);
        this.target = target;

        settings = credentials.settings();

        profile = existing.orElseGet(() -> new Profile(
                base.host(),
                Optional.of(base.newBuilder().query(null).build()),
                credentials.shareable(base),
                Optional.empty(),
                Map.of(),
                List.of()));
        api = new RestApi(name, profile.withBaseUrl(base), settings);
        try {
            FirstCall first = FirstCall.send(api, pasted, execution);
            blank = first.endpoint();
            sample = first.sample();
            calls = new TrialCalls(api, sample, execution);
        } catch (RuntimeException e) {
            api.close();
            throw e;
        }
    }

    /** The request that was sent, with no secret in it. */
    public String request() {
        return api.show(sample.request());
    }

    /** The reply, with long arrays cut short. Show its parts only through {@link #safe}. */
    public JsonNode reply() {
        return sample.outline();
    }

    /** Whether the reply was small enough to be read to its end. */
    public boolean isWhole() {
        return sample.isWhole();
    }

    /** Text from the reply, without secrets or control characters. */
    public String safe(String text) {
        return api.safe(text);
    }

    /** The places where the rows could be, likeliest first. */
    public List<RowsOption> choices(int most) {
        List<RowsOption> choices = new ArrayList<>();
        for (RowLocation layout : sample.layouts(blank).stream()
                .sorted(Comparator.comparing(rows -> !GraphQlCall.isConnection(rows, sample.outline())))
                .limit(most)
                .toList()) {
            try {
                choices.add(new RowsOption(
                        layout, sample.read(blank.with(layout), record -> {}).records()));
            } catch (SluiceException unreadable) {
                // Taking the sample proved the likeliest choice readable, so one is always left.
            }
        }
        return choices;
    }

    /** The endpoint with this repeating element, and columns for the first page unless it has no records to go by. */
    public Endpoint endpoint(RowLocation layout) {
        Endpoint located = sample.locate(blank.with(layout));
        return records(located, 1).isEmpty()
                ? located
                : located.withColumns(GraphQlCall.nodeColumns(layout, sample.columns(located)));
    }

    /** The reply's first records. */
    public List<JsonNode> records(Endpoint endpoint, int most) {
        return sample.records(endpoint, most);
    }

    /** Proves the endpoint's paging, or finds one if it has none. */
    public Proposal paging(Endpoint endpoint) {
        PagingProof proof = new PagingProof(calls, endpoint);
        return endpoint.paging().isPresent() ? proof.adopt() : proof.find();
    }

    /** Reads on through the endpoint's pages. */
    public EndpointReading read(Endpoint endpoint) {
        return new EndpointReading(calls, endpoint);
    }

    /** The settings that the call needed and the profile does not hold. */
    public List<String> secretSettings() {
        return credentials.names();
    }

    /** The {@code auth} that the call used, if the file exists already and has none. */
    public Optional<String> unwrittenAuth() {
        return Optional.of(credentials.shareable(base))
                .filter(auth -> (auth.apiKeyName() != null || auth.scheme() == AuthScheme.SESSION)
                        && profile.auth().scheme() == null)
                .map(ProfileWriter::auth);
    }

    /** The file's text with the endpoint in it. */
    public String text(Endpoint endpoint) {
        String alone = ProfileWriter.write(profile.withEndpoints(List.of(endpoint)));
        if (settings.secrets().stream()
                .map(Secret::reveal)
                .anyMatch(secret -> secret.length() >= 8 && alone.contains(secret))) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    "The request holds a credential in a place that would be written to the profile.");
        }
        Profile.parse(target.name(), alone);
        return target.text()
                .map(text -> ProfileWriter.append(target.name(), text, endpoint))
                .orElse(alone);
    }

    @Override
    public void close() {
        api.close();
    }
}
