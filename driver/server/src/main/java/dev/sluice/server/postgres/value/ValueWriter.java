package dev.sluice.server.postgres.value;

import dev.sluice.server.postgres.message.MessageBuffer;

/** Writes the values of one column, none of which is NULL. It is chosen once for a result, and not for each row. */
@FunctionalInterface
interface ValueWriter {
    void write(Object value, MessageBuffer out);
}
