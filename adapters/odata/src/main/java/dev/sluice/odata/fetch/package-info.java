/**
 * What every kind of read is made of: the service, a scan's threads, a {@code PageChain} that follows the links at one
 * address, and a {@code KeyLedger} of the rows that have come.
 */
@NullMarked
package dev.sluice.odata.fetch;

import org.jspecify.annotations.NullMarked;
