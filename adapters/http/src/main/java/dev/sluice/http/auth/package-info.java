/**
 * Signing in. {@link dev.sluice.http.auth.AuthSettings} choose a scheme, and each scheme is one kind of {@link
 * dev.sluice.http.auth.Credentials}, which signs requests and renews itself when the service refuses it.
 */
@NullMarked
package dev.sluice.http.auth;

import org.jspecify.annotations.NullMarked;
