/**
 * What an {@link dev.sluice.spi.Execution} runs on: child tasks, the channel that carries rows between threads, the
 * deadline, and the pool of memory.
 */
@NullMarked
package dev.sluice.spi.run;

import org.jspecify.annotations.NullMarked;
