package dev.sluice.tests.odata;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntityPage;
import dev.sluice.demo.server.EntityQuery;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.RefusedRequest;
import dev.sluice.demo.server.ServedProtocol;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.olingo.odata2.api.ODataCallback;
import org.apache.olingo.odata2.api.commons.HttpStatusCodes;
import org.apache.olingo.odata2.api.edm.Edm;
import org.apache.olingo.odata2.api.edm.EdmEntitySet;
import org.apache.olingo.odata2.api.edm.EdmException;
import org.apache.olingo.odata2.api.ep.EntityProvider;
import org.apache.olingo.odata2.api.ep.EntityProviderWriteProperties;
import org.apache.olingo.odata2.api.ep.callback.OnWriteEntryContent;
import org.apache.olingo.odata2.api.ep.callback.OnWriteFeedContent;
import org.apache.olingo.odata2.api.ep.callback.WriteEntryCallbackContext;
import org.apache.olingo.odata2.api.ep.callback.WriteEntryCallbackResult;
import org.apache.olingo.odata2.api.ep.callback.WriteFeedCallbackContext;
import org.apache.olingo.odata2.api.ep.callback.WriteFeedCallbackResult;
import org.apache.olingo.odata2.api.exception.ODataException;
import org.apache.olingo.odata2.api.processor.ODataErrorContext;
import org.apache.olingo.odata2.api.processor.ODataResponse;
import org.apache.olingo.odata2.api.rt.RuntimeDelegate;
import org.apache.olingo.odata2.api.uri.ExpandSelectTreeNode;
import org.apache.olingo.odata2.api.uri.PathSegment;
import org.apache.olingo.odata2.api.uri.UriNotMatchingException;
import org.apache.olingo.odata2.api.uri.UriParser;

/** OData 2, read and written by Olingo 2. */
final class V2Protocol implements ServedProtocol {
    private static final String JSON = "application/json";

    private final V2Schema schema;
    private final Edm edm;
    private final V2Queries queries;

    V2Protocol(EntityCatalog catalog) {
        schema = new V2Schema(catalog);
        edm = RuntimeDelegate.createEdm(schema);
        queries = new V2Queries(catalog);
    }

    @Override
    public LoopbackReply metadata() {
        try {
            return reply(200, "application/xml", EntityProvider.writeMetadata(schema.getSchemas(), null));
        } catch (ODataException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public synchronized EntityQuery parse(String path, LoopbackRequest request) {
        List<PathSegment> segments = Stream.of(path.split("/"))
                .map(segment -> UriParser.createPathSegment(segment, Map.of()))
                .toList();
        Map<String, String> parameters = new HashMap<>();
        request.parameters().forEach((name, value) -> parameters.put(name, LoopbackRequest.decode(value)));
        try {
            return queries.query(UriParser.parse(edm, segments, parameters));
        } catch (ODataException e) {
            throw new RefusedRequest(e instanceof UriNotMatchingException ? 404 : 400, e.toString());
        }
    }

    @Override
    public synchronized LoopbackReply write(EntityQuery query, EntityPage page, LoopbackRequest request, String root) {
        String type = request.header("Accept").startsWith(JSON) ? JSON : "application/atom+xml";
        try {
            EdmEntitySet set = entitySet(page.options());
            EntityProviderWriteProperties properties = properties(page, root);
            return reply(
                    200,
                    type,
                    query.single()
                            ? EntityProvider.writeEntry(type, set, data(page).get(0), properties)
                            : EntityProvider.writeFeed(type, set, data(page), properties));
        } catch (ODataException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public LoopbackReply error(RefusedRequest refusal) {
        ODataErrorContext error = new ODataErrorContext();
        error.setContentType(JSON);
        error.setHttpStatus(HttpStatusCodes.BAD_REQUEST);
        error.setMessage(refusal.getMessage());
        return reply(refusal.status(), JSON, EntityProvider.writeErrorDocument(error));
    }

    private EdmEntitySet entitySet(EntityQuery.Options options) throws EdmException {
        return edm.getDefaultEntityContainer().getEntitySet(options.set().name());
    }

    private EntityProviderWriteProperties properties(EntityPage page, String root) {
        Map<String, ODataCallback> callbacks = new HashMap<>();
        page.options().expand().keySet().forEach(link -> callbacks.put(link.name(), new Inline(link, root)));
        try {
            return EntityProviderWriteProperties.serviceRoot(URI.create(root))
                    .expandSelectTree(tree(page.options()))
                    .callbacks(callbacks)
                    .nextLink(page.nextLink())
                    .build();
        } catch (EdmException e) {
            throw new IllegalStateException(e);
        }
    }

    private ExpandSelectTreeNode tree(EntityQuery.Options options) throws EdmException {
        ExpandSelectTreeNode.ExpandSelectTreeNodeBuilder tree = ExpandSelectTreeNode.entitySet(entitySet(options))
                .selectedProperties(options.select().stream()
                        .map(index -> options.set().columns().get(index).name())
                        .toList());
        for (Map.Entry<EntityNavigation, EntityQuery.Options> expanded :
                options.expand().entrySet()) {
            tree.customExpandedLink(expanded.getKey().name(), tree(expanded.getValue()));
        }
        return tree.build();
    }

    private static List<Map<String, Object>> data(EntityPage page) {
        List<Map<String, Object>> entries = new ArrayList<>();
        for (EntityPage.Entity entity : page.entities()) {
            Map<String, Object> entry = new HashMap<>();
            for (int i = 0; i < entity.row().length; i++) {
                entry.put(page.options().set().columns().get(i).name(), forOlingo(entity.row()[i]));
            }
            entity.expanded().forEach((navigation, nested) -> entry.put(navigation.name(), nested));
            entries.add(entry);
        }
        return entries;
    }

    private static Object forOlingo(Object value) {
        if (value instanceof LocalTime time) {
            return forOlingo(LocalDate.EPOCH.atTime(time));
        }
        if (value instanceof LocalDate date) {
            return forOlingo(date.atStartOfDay());
        }
        if (value instanceof LocalDateTime timestamp) {
            return forOlingo(timestamp.toInstant(ZoneOffset.UTC));
        }
        return value instanceof Instant instant ? GregorianCalendar.from(instant.atZone(ZoneOffset.UTC)) : value;
    }

    private static LoopbackReply reply(int status, String type, ODataResponse response) {
        try (InputStream body = (InputStream) response.getEntity()) {
            return LoopbackReply.of(status, type, body.readAllBytes()).with("DataServiceVersion", "2.0");
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Hands Olingo an expanded property when it asks. */
    private final class Inline implements OnWriteFeedContent, OnWriteEntryContent {
        private final EntityNavigation navigation;
        private final String root;

        Inline(EntityNavigation navigation, String root) {
            this.navigation = navigation;
            this.root = root;
        }

        @Override
        public WriteFeedCallbackResult retrieveFeedResult(WriteFeedCallbackContext context) {
            EntityPage page = (EntityPage) context.getEntryData().get(navigation.name());
            WriteFeedCallbackResult result = new WriteFeedCallbackResult();
            result.setFeedData(data(page));
            result.setInlineProperties(properties(page, root));
            return result;
        }

        @Override
        public WriteEntryCallbackResult retrieveEntryResult(WriteEntryCallbackContext context) {
            EntityPage page = (EntityPage) context.getEntryData().get(navigation.name());
            WriteEntryCallbackResult result = new WriteEntryCallbackResult();
            result.setEntryData(page.entities().isEmpty() ? null : data(page).get(0));
            result.setInlineProperties(properties(page, root));
            return result;
        }
    }
}
