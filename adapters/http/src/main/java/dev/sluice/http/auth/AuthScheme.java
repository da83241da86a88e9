package dev.sluice.http.auth;

import dev.sluice.spi.Names;

/** The ways to sign in. Cookies, custom headers and a client certificate go with any of them. */
public enum AuthScheme {
    NONE,
    BASIC,
    BEARER,
    API_KEY,
    OAUTH2;

    /** Throws {@link IllegalArgumentException} with words that follow the name of the setting or field. */
    public static AuthScheme parse(String text) {
        return switch (Names.fold(text).replace("_", "")) {
            case "none" -> NONE;
            case "basic" -> BASIC;
            case "bearer" -> BEARER;
            case "apikey" -> API_KEY;
            case "oauth2", "oauth" -> OAUTH2;
            default ->
                throw new IllegalArgumentException("must be one of none, basic, bearer, apiKey, oauth2."
                        + " Sluice does not speak NTLM, Negotiate (Kerberos) or Digest");
        };
    }
}
