/** Avatica's protocol over the JDK's HTTP server. Each client's connection is backed by one connection of the driver. */
@NullMarked
package dev.sluice.server.avatica;

import org.jspecify.annotations.NullMarked;
