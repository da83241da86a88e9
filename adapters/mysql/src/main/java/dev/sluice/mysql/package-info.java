/**
 * MySQL and MariaDB as a source, through a driver that the user supplies.
 * Values are read in forms that no driver reinterprets.
 */
@NullMarked
package dev.sluice.mysql;

import org.jspecify.annotations.NullMarked;
