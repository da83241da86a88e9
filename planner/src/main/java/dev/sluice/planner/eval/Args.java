package dev.sluice.planner.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.Jsonb;
import dev.sluice.planner.type.Zones;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The values that one call of a function is given, each in the type of its parameter. */
public final class Args {
    private final @Nullable Object[] values;
    private final CompiledCall call;

    Args(@Nullable Object[] values, CompiledCall call) {
        this.values = values;
        this.call = call;
    }

    public int size() {
        return values.length;
    }

    public boolean has(int index) {
        return index < values.length;
    }

    /** Null for a NULL, and for an argument that was left out. */
    public @Nullable Object orNull(int index) {
        return has(index) ? values[index] : null;
    }

    public Object get(int index) {
        return Objects.requireNonNull(values[index]);
    }

    public RelDataType type(int index) {
        return call.operandType(index);
    }

    public String text(int index) {
        return (String) get(index);
    }

    public String text(int index, String absent) {
        return has(index) ? text(index) : absent;
    }

    public int integer(int index) {
        return ((Number) get(index)).intValue();
    }

    public int integer(int index, int absent) {
        return has(index) ? integer(index) : absent;
    }

    public long bigint(int index) {
        return ((Number) get(index)).longValue();
    }

    public double real(int index) {
        return ((Number) get(index)).doubleValue();
    }

    public BigDecimal decimal(int index) {
        return (BigDecimal) Casts.cast(get(index), DataType.ANY_DECIMAL);
    }

    public boolean truth(int index, boolean absent) {
        return has(index) ? (Boolean) get(index) : absent;
    }

    public byte[] bytes(int index) {
        return (byte[]) get(index);
    }

    /** A date, a timestamp, or an instant in the {@link #zone}. */
    public LocalDateTime timestamp(int index) {
        return Zones.local(get(index), zone());
    }

    public ZoneId zone() {
        return call.zone();
    }

    public Interval interval(int index) {
        return (Interval) get(index);
    }

    public JsonNode jsonb(int index) {
        return ((Jsonb) get(index)).node();
    }

    public List<?> list(int index) {
        return (List<?>) get(index);
    }

    public Instant now() {
        return call.now();
    }

    /** A function that may take long calls {@link Execution#checkRunning} as it goes. */
    public Execution execution() {
        return call.execution();
    }
}
