/**
 * The work behind {@code sluice profile import}: reading an OpenAPI or Swagger document with swagger-parser, following
 * its references within its own folder, and making an endpoint of each operation. Nothing here prints or asks.
 */
@NullMarked
package dev.sluice.cli.openapi;

import org.jspecify.annotations.NullMarked;
