package dev.sluice.odata.payload;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.http.Json;
import java.io.IOException;
import java.util.StringJoiner;

/** Builds the text of a JSON column: numbers as they were written, and none of the protocol's own annotations. */
final class PropertyJson {
    private final StringJoiner members = new StringJoiner(",", "{", "}");

    /** Adds a member to this object. The value is JSON already. */
    PropertyJson add(String name, String value) {
        members.add(quote(name) + ":" + value);
        return this;
    }

    @Override
    public String toString() {
        return members.toString();
    }

    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }

    /** Whether a member of an entity is an annotation or an advertised operation, and so not a property. */
    static boolean isControl(String name) {
        return name.indexOf('@') >= 0 || name.startsWith("odata.") || name.startsWith("#") || name.equals("__metadata");
    }

    /** The value at the parser's current token. A derived type's name is data, so {@code @odata.type} stays. */
    static String of(JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.START_ARRAY) {
            StringJoiner elements = new StringJoiner(",", "[", "]");
            while (json.nextToken() != JsonToken.END_ARRAY) {
                checkLength(elements.add(of(json)));
            }
            return elements.toString();
        }
        if (json.currentToken() != JsonToken.START_OBJECT) {
            return json.currentToken() == JsonToken.VALUE_STRING ? quote(json.getText()) : json.getText();
        }
        PropertyJson object = new PropertyJson();
        boolean verbose = false;
        String results = null;
        for (String name; (name = json.nextFieldName()) != null; ) {
            json.nextToken();
            String value = of(json);
            if (name.equals("__metadata")) {
                verbose = value.contains("Collection(");
            } else if (name.indexOf("@odata.") <= 0 && !name.startsWith("odata.")) {
                results = name.equals("results") ? value : results;
                checkLength(object.add(name, value).members);
            }
        }
        return verbose && results != null ? results : object.toString();
    }

    private static void checkLength(StringJoiner text) throws IOException {
        Json.FACTORY.streamReadConstraints().validateStringLength(text.length());
    }
}
