package dev.sluice.twitter;

import java.util.EnumSet;
import java.util.Set;

/** The kinds of credential, in the order of preference: a user sees the protected accounts that they follow. */
enum CredentialKind {
    OAUTH1("OAuth 1.0a (consumerKey and consumerSecret, with accessToken and accessTokenSecret or sluice login)"),
    OAUTH2("an OAuth 2 user token (clientId, with refreshToken or sluice login)"),
    APP("the app's bearerToken");

    static final Set<CredentialKind> ANY = EnumSet.allOf(CredentialKind.class);
    static final Set<CredentialKind> SIGNED_IN = EnumSet.of(OAUTH1, OAUTH2);

    final String description;

    CredentialKind(String description) {
        this.description = description;
    }
}
