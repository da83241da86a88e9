/**
 * X's API v2 as tables. {@code TwitterTables} and {@code TwitterResource} declare them as data; the rest chooses an endpoint, pages
 * through it, and sees that no more is read than the query needs, since each read is billed.
 */
@NullMarked
package dev.sluice.twitter;

import org.jspecify.annotations.NullMarked;
