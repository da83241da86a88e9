/**
 * The work behind the {@code sluice profile} commands: drafting an endpoint from live calls and proving each
 * guess, writing a profile, and checking one against its API. Nothing here prints or asks.
 */
@NullMarked
package dev.sluice.cli.authoring;

import org.jspecify.annotations.NullMarked;
