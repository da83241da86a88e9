package dev.sluice.server;

import java.time.Duration;

/**
 * What clients may do.
 *
 * @param idleTimeout how long a connection may go unused before it is closed
 */
public record ServerPolicy(boolean loads, boolean nativeQueries, MicrosecondHandling fineTime, Duration idleTimeout) {}
