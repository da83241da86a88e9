package dev.sluice.rest.profile;

import dev.sluice.http.RateLimit;
import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.spi.yaml.YamlFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;

/**
 * The description of an API. It holds no secrets.
 *
 * @param headers sent with every request
 */
public record Profile(
        String name,
        Optional<HttpUrl> baseUrl,
        AuthDefaults auth,
        Optional<RateLimit> rateLimit,
        Map<String, String> headers,
        List<Endpoint> endpoints) {
    public static final int VERSION = 1;

    /** Reads a file, or throws one error that lists every mistake in it. */
    public static Profile read(Path file) {
        return ProfileReader.read(YamlFile.read(file));
    }

    /** As {@link #read}, for text that messages will call by this name. */
    public static Profile parse(String name, String text) {
        return ProfileReader.read(YamlFile.parse(name, text));
    }

    public Optional<Endpoint> endpoint(String name) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public Profile withBaseUrl(HttpUrl other) {
        return new Profile(name, Optional.of(other), auth, rateLimit, headers, endpoints);
    }

    public Profile withEndpoints(List<Endpoint> others) {
        return new Profile(name, baseUrl, auth, rateLimit, headers, others);
    }
}
