/** Calling an endpoint: building its request, reading one page, and sampling a reply. */
@NullMarked
package dev.sluice.rest.fetch;

import org.jspecify.annotations.NullMarked;
