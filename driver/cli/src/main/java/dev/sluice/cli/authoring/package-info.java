/**
 * The work behind the {@code sluice profile} commands: drafting an endpoint from a live call, importing an OpenAPI
 * document, and checking a profile against its API. Nothing here prints or asks.
 */
@NullMarked
package dev.sluice.cli.authoring;

import org.jspecify.annotations.NullMarked;
