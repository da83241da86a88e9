/** OAuth 1.0a, which only X still uses: signing each request, and the sign-in with a PIN. */
@NullMarked
package dev.sluice.twitter.oauth1;

import org.jspecify.annotations.NullMarked;
