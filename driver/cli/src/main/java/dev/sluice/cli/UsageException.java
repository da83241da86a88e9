package dev.sluice.cli;

/** A mistake in a command's arguments. The user is shown the message and the command's usage. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }
}
