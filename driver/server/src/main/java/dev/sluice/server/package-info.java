/** What {@code sluice serve} asks of its clients, whatever their protocol: a password, TLS and a policy. Nothing that a client sends reaches the configuration. */
@NullMarked
package dev.sluice.server;

import org.jspecify.annotations.NullMarked;
