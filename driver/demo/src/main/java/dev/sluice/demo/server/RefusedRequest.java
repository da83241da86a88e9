package dev.sluice.demo.server;

/** Ends a request with an OData error. */
public final class RefusedRequest extends RuntimeException {
    private final int status;

    public RefusedRequest(int status, String message) {
        super(message);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
