package dev.sluice.jdbc.postgres;

import dev.sluice.jdbc.pgdialect.PgValueType;
import org.jspecify.annotations.Nullable;

/** The value of a {@code $n}: of the class that {@link PgType} describes, or a String that is to be read as the type. */
public record PgParameter(PgValueType type, @Nullable Object value) {}
