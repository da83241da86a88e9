/** Turns a CSV or XML reply into JSON as it is read, so that columns, views and paging work on it as on any other. */
@NullMarked
package dev.sluice.rest.format;

import org.jspecify.annotations.NullMarked;
