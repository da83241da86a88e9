package dev.sluice.rest.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.xml.XmlFactory;
import com.fasterxml.jackson.dataformat.xml.deser.FromXmlParser;
import dev.sluice.http.Json;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.ReplySpec;
import dev.sluice.rest.profile.RowShape;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import org.jspecify.annotations.Nullable;

/**
 * Writes XML as JSON. The root element is the outer object, attributes and elements are its fields, and an element that
 * repeats is an array. The elements that are rows are written as they are read, and all else after them.
 */
final class XmlTranscoder implements ReplyJson.Transcoder {
    private static final XmlFactory FACTORY = factory();
    private static final Pattern ROW_NAME = Pattern.compile("(?i)item|entry|row|record");
    private static final Pattern ERROR_ROOT = Pattern.compile("(?i).*(error|errors|fault|exception)(response|report)?");

    private final Reader text;

    /** The names that lead to the rows. Empty if the whole document is to be one value. */
    private final List<String> path = new ArrayList<>();

    /** For each element on that path, its fields that are not on it. */
    private final List<ObjectNode> besideRows = new ArrayList<>();

    private @Nullable FromXmlParser parser;
    private @Nullable IOException limit;
    private String rootName = "";
    private int depth;
    private boolean hasRows;

    XmlTranscoder(Reader text, ReplySpec reply) {
        this.text = text;
        boolean isList = reply.shape() == RowShape.AUTO || reply.shape() == RowShape.ARRAY;
        for (JsonPointer rest = reply.rows().orElse(JsonNodes.ROOT); isList && !rest.matches(); rest = rest.tail()) {
            path.add(rest.getMatchingProperty());
        }
    }

    /** The JDK's parser, with no DTD and so no entities. Its limits on those would only count each &amp;amp;. */
    private static XmlFactory factory() {
        XMLInputFactory input = XMLInputFactory.newDefaultFactory();
        input.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        input.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        input.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        input.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        return XmlFactory.builder()
                .xmlInputFactory(input)
                .xmlOutputFactory(XMLOutputFactory.newDefaultFactory())
                .build();
    }

    @Override
    public boolean writeNext(JsonGenerator json) throws IOException {
        if (limit != null) {
            throw limit;
        }
        FromXmlParser xml = parser == null ? open() : parser;
        try {
            while (depth >= 0) {
                if (xml.nextToken() != JsonToken.FIELD_NAME) {
                    depth--;
                } else if (readField(xml, json)) {
                    return true;
                }
            }
        } catch (IOException e) {
            if (path.isEmpty() && SampleLimit.isCauseOf(e)) {
                // What has been read is enough to find the rows in.
                limit = e;
                write(json, besideRows.get(0));
                return true;
            }
            throw e;
        }
        finish(json);
        return false;
    }

    private FromXmlParser open() throws IOException {
        FromXmlParser xml = (FromXmlParser) FACTORY.createParser(text);
        parser = xml;
        rootName = xml.getStaxReader().getLocalName();
        besideRows.add(JsonNodes.FACTORY.objectNode());
        depth = xml.nextToken() == JsonToken.START_OBJECT ? 0 : -1;
        return xml;
    }

    /** Returns whether the field was a row. */
    private boolean readField(FromXmlParser xml, JsonGenerator json) throws IOException {
        String name = xml.currentName();
        boolean isElement = xml.nextToken() == JsonToken.START_OBJECT;
        if (depth >= path.size() || !name.equals(path.get(depth))) {
            readInto(besideRows.get(depth), depth == 0 ? rootName : path.get(depth - 1), name, xml, 0);
            return false;
        }
        if (depth < path.size() - 1) {
            if (besideRows.size() == depth + 1) {
                besideRows.add(JsonNodes.FACTORY.objectNode());
            }
            depth += isElement ? 1 : 0;
            return false;
        }
        ObjectNode holder = JsonNodes.FACTORY.objectNode();
        readInto(holder, "", name, xml, 0);
        startRows(json);
        JsonNode row = holder.valueStream().findFirst().orElseThrow();
        write(json, row.isArray() ? row.get(0) : row);
        return true;
    }

    private void startRows(JsonGenerator json) throws IOException {
        if (!hasRows) {
            hasRows = true;
            for (String name : path) {
                json.writeStartObject();
                json.writeFieldName(name);
            }
            json.writeStartArray();
        }
    }

    /** With no row, the list is empty only if its element is there and holds nothing that could be rows by another name. */
    private void finish(JsonGenerator json) throws IOException {
        if (!hasRows && ERROR_ROOT.matcher(rootName).matches()) {
            write(
                    json,
                    JsonNodes.FACTORY
                            .objectNode()
                            .set("error", besideRows.get(0).put("element", rootName)));
            return;
        }
        boolean isEmptyList = besideRows.size() == path.size()
                && besideRows
                        .get(path.size() - 1)
                        .propertyStream()
                        .noneMatch(field ->
                                field.getValue().isArray() && !field.getKey().equals("link"));
        if (!hasRows && !isEmptyList) {
            write(json, besideRows.get(0));
            return;
        }
        startRows(json);
        json.writeEndArray();
        for (int level = path.size() - 1; level >= 0; level--) {
            writeFields(json, besideRows.get(level));
            json.writeEndObject();
        }
    }

    /** Adds the value that the parser is on to its parent before filling it, so that a cut leaves what was read. */
    private static void readInto(ObjectNode parent, String parentName, String name, JsonParser xml, int nesting)
            throws IOException {
        Json.FACTORY.streamReadConstraints().validateNestingDepth(nesting);
        boolean isElement = xml.hasToken(JsonToken.START_OBJECT);
        JsonNode value =
                isElement ? JsonNodes.FACTORY.objectNode() : JsonNodes.FACTORY.textNode(xml.getValueAsString(""));
        if (name.isEmpty() && value.asText().isBlank()) {
            return;
        }
        String key = name.isEmpty() ? "value" : name;
        JsonNode earlier = parent.get(key);
        if (earlier instanceof ArrayNode array) {
            array.add(value);
        } else if (earlier != null) {
            parent.putArray(key).add(earlier).add(value);
        } else if (isMember(parentName, name, isElement)) {
            parent.putArray(key).add(value);
        } else {
            parent.set(key, value);
        }
        while (value instanceof ObjectNode element && xml.nextToken() == JsonToken.FIELD_NAME) {
            String field = xml.currentName();
            xml.nextToken();
            readInto(element, name, field, xml, nesting + 1);
        }
    }

    /** Whether names show that an element is one of a list, even where it stands alone, as line does in lines. */
    private static boolean isMember(String parent, String name, boolean hasFields) {
        String word = JsonNodes.word(name);
        List<String> plurals =
                List.of(word + "s", word + "es", word.replaceFirst("y$", "ies"), word + "list", "arrayof" + word);
        return !word.isEmpty()
                && ((!word.equals(JsonNodes.word(parent)) && plurals.contains(JsonNodes.word(parent)))
                        || (hasFields && ROW_NAME.matcher(name).matches()));
    }

    private static void write(JsonGenerator json, JsonNode value) throws IOException {
        if (value.isArray()) {
            json.writeStartArray();
            for (JsonNode element : value) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value.isObject()) {
            json.writeStartObject();
            writeFields(json, value);
            json.writeEndObject();
        } else {
            ReplyJson.writeValue(json, value.asText());
        }
    }

    private static void writeFields(JsonGenerator json, JsonNode object) throws IOException {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            json.writeFieldName(field.getKey());
            write(json, field.getValue());
        }
    }
}
