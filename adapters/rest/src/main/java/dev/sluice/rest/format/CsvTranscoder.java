package dev.sluice.rest.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.sluice.http.Json;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.spi.Names;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes CSV as an array of objects, whose keys are in the first line. */
final class CsvTranscoder implements ReplyJson.Transcoder {
    private static final CsvFactory FACTORY = CsvFactory.builder()
            .streamReadConstraints(Json.FACTORY.streamReadConstraints())
            .build();
    private static final int OPENING_CHARS = 16_384;

    /** The line with which Excel names the delimiter. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?\\r?\\n?");

    private final BufferedReader text;
    private final Endpoint endpoint;
    private @Nullable CsvParser parser;
    private List<String> names = List.of();
    private long rows;

    CsvTranscoder(Reader text, Endpoint endpoint) {
        this.text = new BufferedReader(text);
        this.endpoint = endpoint;
    }

    @Override
    public boolean writeNext(JsonGenerator json) throws IOException {
        if (parser == null) {
            CsvParser opened = open();
            parser = opened;
            readNames(Objects.requireNonNullElse(nextRow(opened), List.of()));
            json.writeStartArray();
            return true;
        }
        List<String> values = nextRow(parser);
        if (values == null) {
            json.writeEndArray();
            return false;
        }
        rows++;
        if (values.stream().skip(names.size()).anyMatch(value -> !value.isBlank())) {
            throw ReplyJson.malformed(
                    "Row " + rows + " of the CSV has " + values.size() + " fields, but its first line names "
                            + names.size() + ". If the delimiter is another, give the endpoint delimiter.");
        }
        json.writeStartObject();
        for (int i = 0; i < Math.min(names.size(), values.size()); i++) {
            boolean unnamed = names.get(i).isEmpty();
            if (!unnamed || !values.get(i).isBlank()) {
                json.writeFieldName(unnamed ? "column_" + (i + 1) : names.get(i));
                ReplyJson.writeValue(json, values.get(i));
            }
        }
        json.writeEndObject();
        return true;
    }

    private CsvParser open() throws IOException {
        char[] buffer = new char[OPENING_CHARS];
        text.mark(OPENING_CHARS + 1);
        int length = 0;
        for (int count; length < OPENING_CHARS && (count = text.read(buffer, length, OPENING_CHARS - length)) > 0; ) {
            length += count;
        }
        text.reset();
        String opening = new String(buffer, 0, length);
        Matcher stated = SEPARATOR_LINE.matcher(opening);
        boolean isStated = stated.lookingAt();
        if (isStated) {
            text.readLine();
        }
        char delimiter = endpoint.reply()
                .format()
                .delimiter()
                .orElseGet(() -> isStated ? stated.group(1).charAt(0) : commonestDelimiter(opening));
        CsvParser opened = FACTORY.createParser(text);
        opened.setSchema(CsvSchema.emptySchema().withColumnSeparator(delimiter));
        return opened;
    }

    /** Judges by the first line, outside quotes. */
    private static char commonestDelimiter(String opening) {
        String line =
                opening.strip().replaceAll("\"[^\"]*\"", "").lines().findFirst().orElse("");
        return Stream.of(',', ';', '\t', '|')
                .max(Comparator.comparingLong(
                        delimiter -> line.chars().filter(c -> c == delimiter).count()))
                .orElseThrow();
    }

    /** A blank line is no row, and nor is one of only delimiters, as a spreadsheet leaves below its data. */
    private static @Nullable List<String> nextRow(CsvParser parser) throws IOException {
        while (parser.nextToken() == JsonToken.START_ARRAY) {
            List<String> values = new ArrayList<>();
            while (parser.nextToken() == JsonToken.VALUE_STRING) {
                values.add(parser.getText());
            }
            if (!values.stream().allMatch(String::isBlank)) {
                return values;
            }
        }
        return null;
    }

    /** A first line with none of the columns is some other reply, and must not pass as an empty table. */
    private void readNames(List<String> line) {
        List<String> stripped = line.stream().map(String::strip).toList();
        Iterator<String> unique = Names.unique(
                        stripped.stream().filter(name -> !name.isEmpty()).toList())
                .iterator();
        names = stripped.stream()
                .map(name -> name.isEmpty() ? name : unique.next())
                .toList();
        List<String> wanted = endpoint.columns().stream()
                .filter(field -> !field.path().matches())
                .map(field -> field.path().getMatchingProperty())
                .toList();
        if (!wanted.isEmpty() && wanted.stream().noneMatch(names::contains)) {
            throw ReplyJson.malformed(
                    "The first line of the CSV names none of the endpoint's columns: " + String.join(", ", stripped));
        }
    }
}
