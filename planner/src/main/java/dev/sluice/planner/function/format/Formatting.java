package dev.sluice.planner.function.format;

import dev.sluice.planner.function.overload.Library;

/** The functions that write and read by a template. */
public final class Formatting {
    private Formatting() {}

    public static void define(Library library) {
        library.define(
                "TO_CHAR(timestamptz|timestamp|interval, text) text",
                a -> a.text(1).isEmpty() ? null : new TimeWriter(a.get(0), a.zone()).write(TimeTemplate.of(a.text(1))));
        library.define(
                "TO_CHAR(decimal|double|real|integer|bigint, text) text",
                a -> NumberWriter.write((Number) a.get(0), NumberTemplate.of(a.text(1))));
        library.define(
                "TO_NUMBER(text, text) decimal",
                a -> a.text(1).isEmpty() ? null : NumberReader.read(a.text(0), NumberTemplate.of(a.text(1))));
        library.define("TO_DATE(text, text) date", a -> new TimeReader(a.text(0), TimeTemplate.of(a.text(1))).date());
        library.define(
                "TO_TIMESTAMP(text, text) timestamptz",
                a -> new TimeReader(a.text(0), TimeTemplate.of(a.text(1))).instant(a.zone()));
    }
}
