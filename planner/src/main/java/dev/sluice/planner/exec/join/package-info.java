/**
 * The hash join, which learns its sides' sizes by reading them.
 * It sends the keys of a small side to the tables of the other.
 */
@NullMarked
package dev.sluice.planner.exec.join;

import org.jspecify.annotations.NullMarked;
