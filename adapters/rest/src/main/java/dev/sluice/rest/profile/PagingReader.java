package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads an endpoint's {@code paging}. */
final class PagingReader {
    private enum Name {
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

    private PagingReader(YamlNode node, RequestSpec.Method method) {
        this.node = node;
        this.in = ParamReader.location(node.get("in"), method).orElse(RequestPart.QUERY);
        if (in == RequestPart.PATH) {
            node.get("in").mistake("This must be query, header or body.");
        }
    }

    static Optional<Paging> read(YamlNode node, RequestSpec.Method method) {
        if (!node.isGiven()) {
            return Optional.empty();
        }
        return ProfileWords.read(node.get("scheme").required("how pages follow one another"), Name.values())
                .map(new PagingReader(node, method)::read);
    }

    private Paging read(Name name) {
        Paging.Scheme scheme = switch (name) {
            case NONE -> only(new Paging.None());
            case LINK_HEADER -> only(new Paging.LinkHeader());
            case FULL_PATH, RELATIVE_PATH ->
                only(new Paging.NextLink(nextAddress(), name == Name.RELATIVE_PATH), "next");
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
        return name.parse(
                text -> new RequestSlot(in, in == RequestPart.HEADER ? ProfileValues.headerName(text) : text));
    }

    private Optional<JsonPointer> pointer(String key) {
        return node.get(key).parse(ProfileValues::pointer);
    }
}
