package dev.sluice.http.auth;

import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways to sign in. Cookies, custom headers and a client certificate go with any of them. */
public enum AuthScheme {
    NONE,
    BASIC,
    BEARER,
    API_KEY,
    OAUTH2,
    NTLM,
    SESSION;

    /** The schemes for which the settings hold credentials, the likeliest first. */
    public static List<AuthScheme> impliedBy(Settings settings) {
        return Stream.of(
                        settings.find(AuthSettings.CLIENT_ID).map(id -> OAUTH2),
                        settings.find(AuthSettings.REFRESH_TOKEN).map(token -> OAUTH2),
                        settings.find(AuthSettings.CLIENT_ASSERTION_KEY).map(key -> OAUTH2),
                        settings.find(AuthSettings.TOKEN).map(token -> BEARER),
                        settings.find(AuthSettings.API_KEY).map(key -> API_KEY),
                        settings.find(AuthSettings.USER)
                                .filter(user -> !user.isEmpty())
                                .map(user -> BASIC))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Whether this scheme can sign in with the credentials that imply another. */
    boolean takesCredentialsOf(AuthScheme implied) {
        return this == implied || (this == NTLM && implied == BASIC) || (this == SESSION && implied != BEARER);
    }

    /** Throws {@link IllegalArgumentException} with words that follow the name of the setting or field. */
    public static AuthScheme parse(String text) {
        return switch (Names.fold(text).replace("_", "")) {
            case "none" -> NONE;
            case "basic" -> BASIC;
            case "bearer" -> BEARER;
            case "apikey" -> API_KEY;
            case "oauth2", "oauth" -> OAUTH2;
            case "ntlm" -> NTLM;
            case "session" -> SESSION;
            default ->
                throw new IllegalArgumentException("must be one of none, basic, bearer, apiKey, oauth2, ntlm, session."
                        + " Sluice does not speak Negotiate (Kerberos) or Digest");
        };
    }
}
