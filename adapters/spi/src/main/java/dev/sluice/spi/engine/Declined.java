package dev.sluice.spi.engine;

import java.util.Objects;

/** Says why a relation cannot be run elsewhere, in words that can follow "because". It is an answer, not a failure. */
public final class Declined extends Exception {

    public Declined(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return Objects.requireNonNull(getMessage());
    }
}
