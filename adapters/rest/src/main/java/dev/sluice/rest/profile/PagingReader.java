package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads an endpoint's {@code paging}. */
final class PagingReader {
    private enum SchemeName {
        NONE,
        FULL_PATH,
        RELATIVE_PATH,
        LINK_HEADER,
        OFFSET,
        PAGE,
        CURSOR
    }

    private static final List<String> COMMON = List.of("scheme", "in", "sizeParam", "size", "hasMore", "total");
    private static final List<String> CURSOR_SOURCES = List.of("next", "nextHeader", "nextFromLastRow");

    private final YamlNode node;
    private final RequestPart in;

    private final RequestSpec request;

    private PagingReader(YamlNode node, RequestSpec request) {
        this.request = request;
        // An export's result is read by GET, however it was started.
        RequestSpec.Method method = request.job().isPresent() ? RequestSpec.Method.GET : request.method();
        this.node = node;
        this.in = ParamReader.location(node.get("in"), method).orElse(RequestPart.QUERY);
        if (in == RequestPart.PATH) {
            node.get("in").mistake("This must be query, header or body.");
        }
    }

    static Optional<Paging> read(YamlNode node, RequestSpec request) {
        if (!node.isGiven()) {
            return Optional.empty();
        }
        return ProfileWords.read(node.get("scheme").required("how pages follow one another"), SchemeName.values())
                .map(new PagingReader(node, request)::read);
    }

    private Paging read(SchemeName name) {
        Paging.Scheme scheme = switch (name) {
            case NONE -> only(new Paging.None());
            case LINK_HEADER -> only(new Paging.LinkHeader());
            case FULL_PATH, RELATIVE_PATH ->
                only(new Paging.LinkPaging(nextAddress(), name == SchemeName.RELATIVE_PATH), "next");
            case OFFSET -> only(new Paging.Offset(position(), first(0)), "param", "first");
            case PAGE -> only(new Paging.PageNumber(position(), first(1)), "param", "first");
            case CURSOR -> only(cursor(), "param", "next", "nextHeader", "nextFromLastRow");
        };
        return new Paging(scheme, size(), place("hasMore"), place("total"));
    }

    private ReplyPlace place(String key) {
        return node.get(key).parse(ReplyPlace::parse).orElse(ReplyPlace.UNSTATED);
    }

    private Paging.Scheme only(Paging.Scheme scheme, String... ownFields) {
        node.allowing(Stream.concat(COMMON.stream(), Stream.of(ownFields)).toArray(String[]::new));
        return scheme;
    }

    private JsonPointer nextAddress() {
        node.get("next").required("a pointer to the next page's address");
        return pointer("next").orElse(JsonNodes.ROOT);
    }

    private Paging.Scheme cursor() {
        RequestSlot slot = position();
        if (slot.in() == RequestPart.PATH) {
            node.get("param")
                    .mistake(
                            "Only a number can stand inside text. A cursor needs a parameter, or a whole value of the body.");
        }
        if (CURSOR_SOURCES.stream().filter(key -> node.get(key).isGiven()).count() != 1) {
            node.mistake("A cursor needs exactly one of " + String.join(", ", CURSOR_SOURCES) + ".");
        }
        Optional<Paging.Scheme> fromHeader =
                node.get("nextHeader").parse(name -> new Paging.HeaderCursor(slot, ProfileValues.headerName(name)));
        Optional<Paging.Scheme> fromRow = pointer("nextFromLastRow").map(field -> new Paging.RowCursor(slot, field));
        JsonPointer next = pointer("next").orElse(JsonNodes.ROOT);
        return fromHeader.or(() -> fromRow).orElseGet(() -> new Paging.BodyCursor(slot, next));
    }

    private RequestSlot position() {
        return slot(node.get("param").required("the parameter that takes the position"))
                .orElse(new RequestSlot(in, ""));
    }

    private int first(int usual) {
        return node.get("first").integer(0, Integer.MAX_VALUE).orElse(usual);
    }

    private Optional<Paging.Size> size() {
        Optional<RequestSlot> slot = slot(node.get("sizeParam"));
        if (slot.isPresent()) {
            node.get("size").required("the number of rows to ask for in sizeParam");
        }
        return node.get("size")
                .integer(1, Integer.MAX_VALUE)
                .flatMap(rows -> slot.map(at -> new Paging.Size(at, rows)));
    }

    private Optional<RequestSlot> slot(YamlNode name) {
        return name.parse(text -> placeholder(text)
                .orElseGet(
                        () -> new RequestSlot(in, in == RequestPart.HEADER ? ProfileValues.headerName(text) : text)));
    }

    /** The place of {name} in the path or the body, unless it is a parameter's. */
    private Optional<RequestSlot> placeholder(String name) {
        String placeholder = "{" + name + "}";
        if (request.job().isPresent()
                || request.params().stream()
                        .anyMatch(param -> param.slot().equals(new RequestSlot(RequestPart.PATH, name)))) {
            return Optional.empty();
        }
        Optional<JsonPointer> wholeValue = request.body().flatMap(body -> JsonNodes.find(placeholder, body));
        if (wholeValue.isPresent()) {
            return Optional.of(
                    new RequestSlot(RequestPart.BODY, wholeValue.get().toString()));
        }
        boolean inText = request.path().contains(placeholder)
                || request.body()
                        .filter(body -> JsonNodes.text(body).contains(placeholder))
                        .isPresent();
        return Optional.of(new RequestSlot(RequestPart.PATH, name)).filter(slot -> inText);
    }

    private Optional<JsonPointer> pointer(String key) {
        return node.get(key).parse(ProfileValues::pointer);
    }
}
