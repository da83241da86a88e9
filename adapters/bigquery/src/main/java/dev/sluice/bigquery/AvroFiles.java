package dev.sluice.bigquery;

import dev.sluice.database.Utc;
import dev.sluice.database.warehouse.StagedFile;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.zip.Deflater;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/** Writes rows as Avro files, with the logical types that BigQuery maps to its own. */
final class AvroFiles implements DatumWriter<@Nullable Object[]> {
    private final DataType.Kind[] kinds;
    private final Schema schema;

    AvroFiles(List<Column> columns) {
        this.kinds = columns.stream().map(column -> column.type().kind()).toArray(DataType.Kind[]::new);
        List<Schema.Field> fields = columns.stream()
                .map(column -> new Schema.Field(
                        column.name(), Schema.createUnion(Schema.create(Schema.Type.NULL), schema(column.type()))))
                .toList();
        this.schema = Schema.createRecord("Row", null, null, false, fields);
    }

    private static Schema schema(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case SMALLINT, INTEGER, BIGINT -> Schema.create(Schema.Type.LONG);
            case DECIMAL ->
                LogicalTypes.decimal(type.precision(), type.scale()).addToSchema(Schema.create(Schema.Type.BYTES));
            case REAL, DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case VARCHAR, JSON -> Schema.create(Schema.Type.STRING);
            case BINARY -> Schema.create(Schema.Type.BYTES);
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case TIME -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case TIMESTAMP -> LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case INSTANT -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
        };
    }

    /** Hands over each file, with its number, as it fills. Returns how many there were. */
    int write(RowStream rows, ObjIntConsumer<StagedFile> sink) {
        int parts = 0;
        @Nullable Object[] row = rows.next();
        while (row != null) {
            StagedFile part = new StagedFile();
            try (DataFileWriter<@Nullable Object[]> file = new DataFileWriter<>(this)) {
                file.setCodec(CodecFactory.deflateCodec(Deflater.BEST_SPEED)).create(schema, part);
                for (; row != null && !part.isFull(); row = rows.next()) {
                    file.append(row);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            sink.accept(part, parts++);
        }
        return parts;
    }

    @Override
    public void setSchema(Schema ours) {}

    @Override
    public void write(@Nullable Object[] row, Encoder out) throws IOException {
        for (int i = 0; i < kinds.length; i++) {
            Object value = row[i];
            out.writeIndex(value == null ? 0 : 1);
            if (value != null) {
                write(kinds[i], value, out);
            }
        }
    }

    private static void write(DataType.Kind kind, Object value, Encoder out) throws IOException {
        switch (kind) {
            case BOOLEAN -> out.writeBoolean((boolean) value);
            case SMALLINT, INTEGER, BIGINT -> out.writeLong(((Number) value).longValue());
            case DECIMAL -> out.writeBytes(((BigDecimal) value).unscaledValue().toByteArray());
            case REAL, DOUBLE -> out.writeDouble(((Number) value).doubleValue());
            case VARCHAR, JSON -> out.writeString((String) value);
            case BINARY -> out.writeBytes((byte[]) value);
            case DATE -> out.writeInt((int) ((LocalDate) value).toEpochDay());
            case TIME, TIMESTAMP, INSTANT -> out.writeLong(Utc.micros(value));
        }
    }
}
