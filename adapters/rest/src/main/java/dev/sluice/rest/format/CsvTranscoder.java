package dev.sluice.rest.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.sluice.http.Json;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.spi.text.Names;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes CSV as an array of objects, whose keys are in its header. */
final class CsvTranscoder implements ReplyJson.Transcoder {
    private static final CsvFactory FACTORY = CsvFactory.builder()
            .streamReadConstraints(Json.FACTORY.streamReadConstraints())
            .build();
    private static final CsvFactory TRIMMING =
            FACTORY.rebuild().enable(CsvParser.Feature.TRIM_SPACES).build();
    private static final int OPENING_CHARS = 16_384;
    private static final int OPENING_ROWS = 20;

    /** The line with which Excel names the delimiter. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?\\r?\\n?");

    private final BufferedReader text;
    private final Endpoint endpoint;
    private @Nullable CsvParser parser;
    private List<String> names = List.of();
    private long rows;

    /** The rows that were read to find the header, and follow it. */
    private final List<List<String>> early = new ArrayList<>();

    CsvTranscoder(Reader text, Endpoint endpoint) {
        this.text = new BufferedReader(text);
        this.endpoint = endpoint;
    }

    @Override
    public boolean writeNext(JsonGenerator json) throws IOException {
        if (parser == null) {
            CsvParser opened = open();
            parser = opened;
            readNames(findHeader(opened));
            json.writeStartArray();
            return true;
        }
        List<String> values = early.isEmpty() ? nextRow(parser) : early.remove(0);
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
        List<String> lines = opening.replaceAll("\"[^\"]*\"", "q")
                .lines()
                .filter(line -> !line.isBlank())
                .skip(isStated ? 1 : 0)
                .limit(OPENING_ROWS)
                .toList();
        char delimiter = endpoint.reply()
                .format()
                .delimiter()
                .orElseGet(() -> isStated ? stated.group(1).charAt(0) : likeliestDelimiter(lines));
        // Spaces are part of a value, unless the first line has one after every delimiter.
        String first = lines.isEmpty() ? "" : lines.get(0);
        boolean padded = count(first, delimiter) > 0
                && !first.replace(delimiter + " ", "").contains("" + delimiter);
        CsvParser opened = (padded ? TRIMMING : FACTORY).createParser(text);
        opened.setSchema(CsvSchema.emptySchema().withColumnSeparator(delimiter));
        return opened;
    }

    /** The one that splits the most lines into equally many fields. One that the first line lacks must split most lines. */
    private static char likeliestDelimiter(List<String> lines) {
        ToLongFunction<Character> inFirst = delimiter -> lines.isEmpty() ? 0 : count(lines.get(0), delimiter);
        ToLongFunction<Character> agreeing = delimiter -> lines.stream()
                .map(line -> count(line, delimiter))
                .filter(count -> count > 0)
                .collect(Collectors.groupingBy(count -> count, Collectors.counting()))
                .values()
                .stream()
                .max(Long::compare)
                .filter(most -> inFirst.applyAsLong(delimiter) > 0 || (most > 1 && most * 2 >= lines.size()))
                .orElse(0L);
        return Stream.of(',', ';', '\t', '|')
                .max(Comparator.comparingLong(agreeing).thenComparingLong(inFirst))
                .orElseThrow();
    }

    private static long count(String line, char delimiter) {
        return line.chars().filter(c -> c == delimiter).count();
    }

    /**
     * The first row, unless it is a title. A title fills at most half as many fields as a later row, which must look like
     * a header: it names the endpoint's columns, or it has only words and is followed by a row with a number.
     */
    private List<String> findHeader(CsvParser from) throws IOException {
        for (List<String> row; early.size() < OPENING_ROWS && (row = nextRow(from)) != null; ) {
            early.add(row);
        }
        long widestTitle = 0;
        for (int i = 1; i < early.size(); i++) {
            widestTitle = Math.max(widestTitle, filled(early.get(i - 1)));
            List<String> row = early.get(i);
            boolean likeHeader = namesAColumn(row)
                    || (endpoint.fieldNames().isEmpty()
                            && filled(row) > 2
                            && !hasNumber(row)
                            && i + 1 < early.size()
                            && hasNumber(early.get(i + 1)));
            if (likeHeader && widestTitle * 2 <= filled(row) && !namesAColumn(early.get(0))) {
                early.subList(0, i).clear();
                break;
            }
        }
        return early.isEmpty() ? List.of() : early.remove(0);
    }

    private static long filled(List<String> row) {
        return row.stream().filter(value -> !value.isBlank()).count();
    }

    private static boolean hasNumber(List<String> row) {
        return row.stream().anyMatch(value -> value.matches("\\s*-?\\d[\\d.,:/T -]*"));
    }

    private boolean namesAColumn(List<String> row) {
        return row.stream().map(String::strip).anyMatch(endpoint.fieldNames()::contains);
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
        if (!endpoint.fieldNames().isEmpty() && endpoint.fieldNames().stream().noneMatch(names::contains)) {
            throw ReplyJson.malformed(
                    "The first line of the CSV names none of the endpoint's columns: " + String.join(", ", stripped));
        }
    }
}
