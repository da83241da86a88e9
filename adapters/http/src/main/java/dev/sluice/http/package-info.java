/**
 * The HTTP traffic of every API adapter: retries, limits and redaction. An adapter declares {@link
 * dev.sluice.http.HttpSettings#ALL}, and builds one {@link dev.sluice.http.HttpClient} for each source.
 */
@NullMarked
package dev.sluice.http;

import org.jspecify.annotations.NullMarked;
