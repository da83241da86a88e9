package dev.sluice.odata.payload;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.http.Json;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.payload.EntityLayout.Expanded;
import dev.sluice.odata.payload.EntityLayout.PropertySlot;
import dev.sluice.odata.payload.EntityLayout.Structure;
import dev.sluice.odata.payload.EntityLayout.ValueSlot;
import dev.sluice.odata.payload.PayloadReader.Receiver;
import dev.sluice.odata.payload.PropertyOrder.SeenProperty;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads verbose JSON, JSON light and version 4's JSON, which differ only in what surrounds the rows. */
final class JsonPayloadReader {
    private static final Set<String> WRAPPERS = Set.of("value", "d", "results");

    private final JsonParser json;
    private final Map<Structure, PropertyOrder> orders = new HashMap<>();
    private String context = "";

    private JsonPayloadReader(JsonParser json) {
        this.json = json;
    }

    static PageEnd read(InputStream body, EntityLayout layout, Receiver receiver) throws IOException {
        try (JsonParser json = Json.FACTORY.createParser(body)) {
            if (json.nextToken() == null) {
                throw new EOFException();
            }
            JsonPayloadReader reader = new JsonPayloadReader(json);
            Envelope envelope = reader.new Envelope(layout, receiver);
            envelope.read();
            // An entity that is null may come as a context with no properties.
            if (!envelope.found && (layout.many || reader.context.isEmpty())) {
                throw new SluiceException(ErrorCode.BAD_REPLY, "The reply is JSON, but has no OData rows.");
            }
            return envelope.end();
        }
    }

    private @Nullable NextLink link(String href) {
        return href.isEmpty() ? null : new NextLink(href, context);
    }

    /** A collection or an entity, inside any number of wrapping objects. */
    private final class Envelope {
        private final EntityLayout layout;
        private final Receiver receiver;
        private String next = "";
        private String delta = "";
        private long count;
        /** Whether the service said what the rows are, even if that is none. */
        private boolean found;

        private boolean stopped;

        Envelope(EntityLayout layout, Receiver receiver) {
            this.layout = layout;
            this.receiver = receiver;
        }

        PageEnd end() {
            return new PageEnd(link(next), count, link(delta));
        }

        /** Reads the value at the current token. */
        void read() throws IOException {
            if (json.currentToken() == JsonToken.START_OBJECT) {
                readObject();
                return;
            }
            found = json.currentToken() == JsonToken.START_ARRAY || json.currentToken() == JsonToken.VALUE_NULL;
            if (json.currentToken() == JsonToken.START_ARRAY) {
                while (!stopped && json.nextToken() != JsonToken.END_ARRAY) {
                    stopped = !receiver.accept(row(layout));
                }
            }
        }

        private void readObject() throws IOException {
            @Nullable Object[] entity = null;
            PropertyJson undeclared = null;
            for (String name; !stopped && (name = json.nextFieldName()) != null; ) {
                json.nextToken();
                boolean surrounds = entity == null && (layout.many || !layout.root.declares(name));
                if (readControl(name, surrounds)) {
                    continue;
                }
                if (surrounds && (WRAPPERS.contains(name) || layout.isWrapper(name))) {
                    unwrap(name);
                } else if (layout.many || found || layout.scalar != null) {
                    json.skipChildren();
                } else {
                    entity = entity == null ? layout.newRow() : entity;
                    undeclared = property(layout.root, name, entity, undeclared);
                }
            }
            if (entity != null) {
                finish(layout.root, entity, undeclared);
                found = true;
                stopped = !receiver.accept(layout.checked(entity));
            }
        }

        private void unwrap(String name) throws IOException {
            if (layout.scalar != null && !layout.many && !name.equals("d")) {
                found = true;
                stopped = !receiver.accept(row(layout));
            } else {
                read();
            }
        }

        /** Reads the value if it is about the payload and not part of it. */
        private boolean readControl(String name, boolean surrounds) throws IOException {
            switch (name) {
                case "@odata.context", "@context", "odata.metadata" -> context = json.getValueAsString("");
                case "@odata.nextLink", "@nextLink", "odata.nextLink", "__next" -> next = json.getValueAsString("");
                case "@odata.deltaLink", "@deltaLink", "__delta" -> delta = json.getValueAsString("");
                case "@odata.null", "odata.null" -> found = true;
                case "error", "odata.error" -> {
                    if (surrounds) {
                        throw EdmValues.errorInBody(Json.text(json));
                    }
                    return false;
                }
                case "@odata.count", "@count", "odata.count", "__count" ->
                    count = PageEnd.parseCount(json.getValueAsString(""));
                case "__deferred", "__metadata", "@odata.metadataEtag", "@metadataEtag" -> {}
                default -> {
                    return false;
                }
            }
            json.skipChildren();
            return true;
        }
    }

    private @Nullable Object[] row(EntityLayout layout) throws IOException {
        if (layout.scalar != null) {
            return layout.scalarRow(
                    value(layout.scalar, layout.scalar.column().type().kind()));
        }
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw new SluiceException(ErrorCode.BAD_REPLY, "A row is not a JSON object.");
        }
        if (layout.changes) {
            return change(layout);
        }
        @Nullable Object[] row = layout.newRow();
        properties(layout.root, row);
        return layout.checked(row);
    }

    private @Nullable Object[] change(EntityLayout layout) throws IOException {
        ChangeEntry entry = new ChangeEntry(layout);
        for (String name; (name = json.nextFieldName()) != null; ) {
            json.nextToken();
            if (!entry.takes(name, json)) {
                property(layout.root, name, entry.row, null);
            }
        }
        return entry.finish();
    }

    private void properties(Structure structure, @Nullable Object[] row) throws IOException {
        PropertyOrder order = orders.computeIfAbsent(structure, PropertyOrder::new);
        PropertyJson undeclared = null;
        for (SeenProperty seen = next(order, order.start); seen != null; seen = next(order, seen)) {
            json.nextToken();
            if (seen.value == null) {
                undeclared = property(structure, seen.name.getValue(), row, undeclared);
            } else {
                row[seen.value.index()] = value(seen.value.field(), seen.value.kind());
            }
        }
        finish(structure, row, undeclared);
    }

    /** Moves to the object's next property, or gives null at its end. */
    private @Nullable SeenProperty next(PropertyOrder order, SeenProperty previous) throws IOException {
        SeenProperty expected = previous.next;
        if (expected != null && json.nextFieldName(expected.name)) {
            return expected;
        }
        JsonToken token = expected == null ? json.nextToken() : json.currentToken();
        return token == JsonToken.FIELD_NAME ? order.follow(previous, json.currentName()) : null;
    }

    /** Reads the value at the current token. Returns the undeclared properties so far, if there are any. */
    private @Nullable PropertyJson property(
            Structure structure, String name, @Nullable Object[] row, @Nullable PropertyJson undeclared)
            throws IOException {
        PropertySlot slot = structure.receive(name);
        if (slot instanceof ValueSlot value) {
            row[value.index()] = value(value.field(), value.kind());
        } else if (slot instanceof Structure complex) {
            if (json.currentToken() == JsonToken.START_OBJECT) {
                properties(complex, row);
            } else if (json.currentToken() != JsonToken.VALUE_NULL) {
                throw EdmValues.notPrimitive(name);
            }
        } else if (slot instanceof Expanded expanded) {
            ExpandedRows nested = nested(expanded, row);
            Envelope envelope = new Envelope(expanded.layout(), nested::receive);
            envelope.read();
            nested.note(envelope.end());
            if (envelope.found) {
                nested.markSent();
            }
        } else if (structure.collects(name)) {
            return (undeclared == null ? new PropertyJson() : undeclared).add(name, PropertyJson.of(json));
        } else {
            int at = name.endsWith("nextLink") || name.endsWith("count") ? name.indexOf('@') : -1;
            if (at > 0) {
                String text = json.getValueAsString("");
                continues(
                        structure.slot(name.substring(0, at)),
                        row,
                        name.endsWith("count")
                                ? new PageEnd(null, PageEnd.parseCount(text))
                                : new PageEnd(link(text), 0));
            }
            json.skipChildren();
        }
        return undeclared;
    }

    /** Notes what is said of the rest of a property. */
    private static void continues(@Nullable PropertySlot slot, @Nullable Object[] row, PageEnd end) {
        if (slot instanceof Expanded expanded) {
            nested(expanded, row).note(end);
        } else if (slot instanceof ValueSlot value && end.next() != null) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED,
                    "The service sent only part of the collection "
                            + value.field().property() + ". Leave that column out of the query.");
        }
    }

    private static ExpandedRows nested(Expanded slot, @Nullable Object[] row) {
        ExpandedRows nested = row[slot.index()] instanceof ExpandedRows begun ? begun : new ExpandedRows();
        row[slot.index()] = nested;
        return nested;
    }

    private static void finish(Structure structure, @Nullable Object[] row, @Nullable PropertyJson undeclared) {
        if (undeclared != null) {
            row[structure.undeclared] = undeclared.toString();
        }
    }

    private @Nullable Object value(EntityField field, DataType.Kind kind) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        }
        return switch (kind) {
            case JSON -> PropertyJson.of(json);
            case VARCHAR -> primitive(token, field).getText();
            default ->
                EdmValues.parse(
                        field, primitive(token, field).getTextCharacters(), json.getTextOffset(), json.getTextLength());
        };
    }

    private JsonParser primitive(JsonToken token, EntityField field) {
        if (token.isStructStart()) {
            throw EdmValues.notPrimitive(field.property());
        }
        return json;
    }
}
