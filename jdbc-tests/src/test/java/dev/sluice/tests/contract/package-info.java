/** What every kind of source must do. A source's test extends {@code SourceContract} and declares its abilities. */
package dev.sluice.tests.contract;
