package dev.sluice.http.auth;

import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** What an adapter or a profile knows of a service's sign-in. The setting of the same name overrides each part. */
public record AuthDefaults(
        @Nullable AuthScheme scheme,
        @Nullable CredentialPlace apiKeyIn,
        @Nullable String apiKeyName,
        @Nullable HttpUrl tokenUrl,
        @Nullable HttpUrl authorizationUrl,
        @Nullable String scope,
        SessionDefaults session) {
    public static final AuthDefaults NONE = new AuthDefaults(null, null, null, null, null, null);

    /** For a scheme other than a session. */
    public AuthDefaults(
            @Nullable AuthScheme scheme,
            @Nullable CredentialPlace apiKeyIn,
            @Nullable String apiKeyName,
            @Nullable HttpUrl tokenUrl,
            @Nullable HttpUrl authorizationUrl,
            @Nullable String scope) {
        this(scheme, apiKeyIn, apiKeyName, tokenUrl, authorizationUrl, scope, SessionDefaults.NONE);
    }

    /** Where an API key goes. */
    public enum CredentialPlace {
        HEADER,
        QUERY,
        COOKIE
    }
}
