package dev.sluice.http.auth;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** What a signed assertion states, as a JWT or in SAML: who vouches for whom, to whom, and for how long. */
record AssertionClaims(String issuer, String subject, String audience, String id, Instant issued) {
    /** Salesforce allows no longer, and Entra 10 minutes. */
    private static final Duration LIFETIME = Duration.ofMinutes(3);

    /** The server's clock may be behind this machine's. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    /** A new assertion's claims. Its id is valid in XML, where an id cannot start with a digit. */
    AssertionClaims(String issuer, String subject, String audience) {
        this(issuer, subject, audience, "_" + UUID.randomUUID(), Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    Instant notBefore() {
        return issued.minus(CLOCK_SKEW);
    }

    Instant expires() {
        return issued.plus(LIFETIME);
    }
}
