package dev.sluice.loader.field;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;

/** Checks on JSON that is on its way to a warehouse. */
public final class JsonChecks {
    private static final JsonFactory ANY = new JsonFactory();
    private static final JsonFactory UNIQUE_NAMES = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** No warehouse keeps a number whose exponent is much beyond this. */
    private static final int MAX_EXPONENT = 10_000;

    private JsonChecks() {}

    /** Returns the text, or throws if it is not one JSON value. */
    static String checked(String text) {
        try (JsonParser parser = ANY.createParser(text)) {
            if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
                throw new IOException("not one value");
            }
            return text;
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.INVALID_VALUE, "The text is not JSON.", e);
        }
    }

    /** Whether the text is JSON that loses only its spacing and the order of its members when a warehouse parses it. */
    public static boolean isPlain(String text, WarehouseLimits limits) {
        boolean escapes = text.contains("\\u");
        try (JsonParser parser = UNIQUE_NAMES.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_NUMBER_FLOAT
                        && Math.abs((long) parser.getDecimalValue().scale()) > MAX_EXPONENT) {
                    return false;
                }
                if (escapes
                        && parser.getText()
                                .codePoints()
                                .anyMatch(c -> (c == 0 && !limits.nulInText())
                                        || Character.getType(c) == Character.SURROGATE)) {
                    return false;
                }
            }
            return true;
        } catch (IOException | NumberFormatException e) {
            return false;
        }
    }
}
