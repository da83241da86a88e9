package dev.sluice.tests.contract;

import java.io.IOException;

/** The contract for a source that is reached over HTTP, where a {@link WireTap} stalls it and counts its sockets. */
public abstract class HttpSourceContract extends SourceContract {
    private WireTap tap;

    /** The address through which Sluice must reach this server. */
    protected final String tap(String serverUrl) throws IOException {
        tap = closing(new WireTap(serverUrl));
        return tap.url();
    }

    @Override
    protected String stall() {
        tap.setSilent(true);
        return onSource("SELECT id, s FROM items");
    }

    @Override
    protected void resume() {
        tap.setSilent(false);
    }

    @Override
    protected int openConnections() {
        return tap.openSockets();
    }
}
