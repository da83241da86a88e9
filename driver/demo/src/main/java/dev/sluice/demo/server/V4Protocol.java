package dev.sluice.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.olingo.commons.api.format.ContentType;
import org.apache.olingo.commons.api.http.HttpMethod;
import org.apache.olingo.server.api.OData;
import org.apache.olingo.server.api.ODataLibraryException;
import org.apache.olingo.server.api.ServiceMetadata;
import org.apache.olingo.server.api.uri.UriInfo;
import org.apache.olingo.server.core.uri.parser.Parser;
import org.apache.olingo.server.core.uri.validator.UriValidator;
import org.jspecify.annotations.Nullable;

/** OData 4 in JSON. Rows are written with Jackson, since Olingo's serializer is many times slower. */
public final class V4Protocol implements ServedProtocol {
    private static final JsonFactory JSON = new JsonFactory();
    private static final String MEDIA_TYPE = "application/json;odata.metadata=minimal";

    private interface ReplyFields {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private final OData odata = OData.newInstance();
    private final ServiceMetadata metadata;
    private final V4Queries queries;

    public V4Protocol(EntityCatalog catalog) {
        metadata = odata.createServiceMetadata(new V4Schema(catalog), List.of());
        queries = new V4Queries(catalog);
    }

    // This and parse are synchronized because Olingo's model fills its caches without locks.
    @Override
    public synchronized LoopbackReply metadata() {
        try {
            byte[] document = odata.createSerializer(ContentType.APPLICATION_XML)
                    .metadataDocument(metadata)
                    .getContent()
                    .readAllBytes();
            return LoopbackReply.of(200, "application/xml", document);
        } catch (ODataLibraryException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public synchronized EntityQuery parse(String path, LoopbackRequest request) {
        try {
            String query = request.query().replace("+", "%20");
            UriInfo uri = new Parser(metadata.getEdm(), odata).parseUri(path, query, null, null);
            new UriValidator().validate(uri, HttpMethod.GET);
            return queries.query(uri);
        } catch (ODataLibraryException e) {
            throw new RefusedRequest(
                    e.getMessageKey().getKey().endsWith("RESOURCE_NOT_FOUND") ? 404 : 400, e.toString());
        }
    }

    @Override
    public LoopbackReply write(EntityQuery query, EntityPage page, LoopbackRequest request, String root) {
        String context = root + "$metadata#" + page.options().set().name();
        return reply(query.single() ? context + "/$entity" : context, page, json -> {
            if (query.single()) {
                writeProperties(json, page.options(), page.entities().get(0));
            } else {
                writeCollection(json, "value", "@odata.nextLink", page);
            }
        });
    }

    /** Writes a page and some deleted rows, with the delta link if it is the last page. */
    LoopbackReply writeTracked(EntityPage page, List<@Nullable Object[]> deleted, String root, String deltaLink) {
        EntitySet set = page.options().set();
        return reply(root + "$metadata#" + set.name() + "/$delta", page, json -> {
            json.writeArrayFieldStart("value");
            writeEntities(json, page);
            for (@Nullable Object[] row : deleted) {
                json.writeStartObject();
                json.writeStringField("@odata.context", "#" + set.name() + "/$deletedEntity");
                json.writeStringField("id", id(set, row));
                json.writeStringField("reason", "deleted");
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeStringField(
                    page.nextLink() == null ? "@odata.deltaLink" : "@odata.nextLink",
                    Objects.requireNonNullElse(page.nextLink(), deltaLink));
        });
    }

    private static LoopbackReply reply(String context, EntityPage page, ReplyFields fields) {
        ByteArrayOutputStream body = new ByteArrayOutputStream(
                256 + 32 * page.size() * page.options().select().size());
        try (JsonGenerator json = JSON.createGenerator(body)) {
            json.writeStartObject();
            json.writeStringField("@odata.context", context);
            fields.writeTo(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return LoopbackReply.of(200, MEDIA_TYPE, body.toByteArray()).with("OData-Version", "4.0");
    }

    private static String id(EntitySet set, @Nullable Object[] row) {
        StringJoiner id = new StringJoiner(",", set.name() + "(", ")");
        for (String name : set.key()) {
            Object value = row[set.indexOf(name)];
            String literal = value instanceof String text ? "'" + text.replace("'", "''") + "'" : String.valueOf(value);
            id.add((set.key().size() == 1 ? "" : name + "=")
                    + URLEncoder.encode(literal, UTF_8).replace("+", "%20"));
        }
        return id.toString();
    }

    @Override
    public LoopbackReply error(RefusedRequest refusal) {
        StringBuilder message = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(String.valueOf(refusal.getMessage()), message);
        return LoopbackReply.of(
                refusal.status(), MEDIA_TYPE, "{\"error\":{\"code\":\"\",\"message\":\"" + message + "\"}}");
    }

    private static void writeCollection(JsonGenerator json, String name, String linkName, EntityPage page)
            throws IOException {
        json.writeArrayFieldStart(name);
        writeEntities(json, page);
        json.writeEndArray();
        if (page.nextLink() != null) {
            json.writeStringField(linkName, page.nextLink());
        }
    }

    private static void writeEntities(JsonGenerator json, EntityPage page) throws IOException {
        for (EntityPage.Entity entity : page.entities()) {
            json.writeStartObject();
            writeProperties(json, page.options(), entity);
            json.writeEndObject();
        }
    }

    private static void writeProperties(JsonGenerator json, EntityQuery.Options options, EntityPage.Entity entity)
            throws IOException {
        for (int index : options.select()) {
            Column column = options.set().columns().get(index);
            json.writeFieldName(column.name());
            writeValue(json, column.type().kind(), entity.row()[index]);
        }
        for (Map.Entry<EntityNavigation, EntityPage> expanded :
                entity.expanded().entrySet()) {
            String name = expanded.getKey().name();
            EntityPage page = expanded.getValue();
            if (expanded.getKey().many()) {
                writeCollection(json, name, name + "@odata.nextLink", page);
            } else if (page.entities().isEmpty()) {
                json.writeNullField(name);
            } else {
                json.writeObjectFieldStart(name);
                writeProperties(json, page.options(), page.entities().get(0));
                json.writeEndObject();
            }
        }
    }

    private static void writeValue(JsonGenerator json, DataType.Kind kind, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (kind) {
            case BOOLEAN -> json.writeBoolean((Boolean) value);
            case SMALLINT, INTEGER, BIGINT -> json.writeNumber(((Number) value).longValue());
            case DECIMAL -> json.writeNumber(((BigDecimal) value).toPlainString());
            case REAL, DOUBLE -> {
                if (Double.isFinite(((Number) value).doubleValue())) {
                    json.writeNumber(value.toString());
                } else {
                    json.writeString(value.toString().replace("Infinity", "INF"));
                }
            }
            case JSON -> json.writeRawValue((String) value);
            case BINARY -> json.writeString(Base64.getUrlEncoder().encodeToString((byte[]) value));
            case TIMESTAMP ->
                json.writeString(
                        ((LocalDateTime) value).toInstant(ZoneOffset.UTC).toString());
            case VARCHAR, DATE, TIME, INSTANT -> json.writeString(value.toString());
        }
    }
}
