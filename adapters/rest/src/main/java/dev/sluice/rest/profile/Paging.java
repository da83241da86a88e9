package dev.sluice.rest.profile;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.yaml.YamlFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How an endpoint's pages follow one another.
 *
 * @param size the page size to ask for
 * @param hasMore where a reply says whether more pages follow
 * @param total where a reply says how many rows all the pages hold
 */
public record Paging(Scheme scheme, Optional<Size> size, ReplyPlace hasMore, ReplyPlace total) {
    public static final Paging NONE = of(new None());

    public record Size(RequestSlot slot, int rows) {}

    /** Where the next position comes from, and where it is sent. */
    public sealed interface Scheme {}

    /** A scheme that sends a position in a parameter. */
    public sealed interface Positioned extends Scheme {
        RequestSlot slot();
    }

    /** A scheme whose position is a count of rows or pages, so that an empty page is the end. */
    public sealed interface Counted extends Positioned {
        int first();
    }

    public record None() implements Scheme {}

    /** The reply holds the next page's address: {@code fullPath}, or {@code relativePath}. */
    public record LinkPaging(JsonPointer next, boolean relative) implements Scheme {}

    public record LinkHeader() implements Scheme {}

    public record Offset(RequestSlot slot, int first) implements Counted {}

    public record PageNumber(RequestSlot slot, int first) implements Counted {}

    public record BodyCursor(RequestSlot slot, JsonPointer next) implements Positioned {}

    public record HeaderCursor(RequestSlot slot, String header) implements Positioned {}

    /** The cursor is a field of a page's last record. */
    public record RowCursor(RequestSlot slot, JsonPointer field) implements Positioned {}

    public static Paging of(Scheme scheme) {
        return new Paging(scheme, Optional.empty(), ReplyPlace.UNSTATED, ReplyPlace.UNSTATED);
    }

    /** Reads paging as a profile writes it, or just the name of a scheme that needs no more. */
    public static Paging parse(String name, String text, RequestSpec request) {
        YamlFile file = YamlFile.parse(name, text.contains(":") ? text : "scheme: " + text);
        Optional<Paging> paging = PagingReader.read(file.root(), request);
        file.check();
        return paging.orElse(NONE);
    }

    /** The places in a request that this fills. */
    public List<RequestSlot> slots() {
        Stream<RequestSlot> position =
                scheme instanceof Positioned positioned ? Stream.of(positioned.slot()) : Stream.empty();
        return Stream.concat(position, size.map(Size::slot).stream()).toList();
    }

    /** Whether an absent link or cursor is all that ends the pages, so that a wrong pointer to it would pass unseen. */
    public boolean endsOnlyByToken() {
        return !hasMore.isWritten()
                && !total.isWritten()
                && !(scheme instanceof None || scheme instanceof Counted || scheme instanceof RowCursor);
    }

    /** The fields of this paging, as a profile has them. */
    public ObjectNode fields() {
        ObjectNode fields = JsonNodes.FACTORY.objectNode().put("scheme", schemeName());
        slots().stream()
                .map(RequestSlot::in)
                .filter(in -> in != RequestPart.QUERY && in != RequestPart.PATH)
                .forEach(in -> fields.put("in", ProfileWords.of(in)));
        if (scheme instanceof Positioned positioned) {
            fields.put("param", positioned.slot().name());
        }
        if (scheme instanceof LinkPaging link) {
            fields.put("next", link.next().toString());
        } else if (scheme instanceof BodyCursor cursor) {
            fields.put("next", cursor.next().toString());
        } else if (scheme instanceof HeaderCursor cursor) {
            fields.put("nextHeader", cursor.header());
        } else if (scheme instanceof RowCursor cursor) {
            fields.put("nextFromLastRow", cursor.field().toString());
        } else if (scheme instanceof Counted counted && (counted.first() != 0 || scheme instanceof PageNumber)) {
            fields.put("first", counted.first());
        }
        size.ifPresent(asked -> fields.put("sizeParam", asked.slot().name()).put("size", asked.rows()));
        if (!hasMore.equals(ReplyPlace.UNSTATED)) {
            fields.put("hasMore", hasMore.written());
        }
        if (!total.equals(ReplyPlace.UNSTATED)) {
            fields.put("total", total.written());
        }
        return fields;
    }

    /** This paging on one line, for a message. */
    public String toYaml() {
        return fields().propertyStream()
                .map(field -> field.getKey() + ": "
                        + (field.getValue().asText().matches("[\\w/.-]+")
                                ? field.getValue().asText()
                                : JsonNodes.text(field.getValue())))
                .collect(joining(", ", "{", "}"));
    }

    /** The scheme's name in a profile. */
    public String schemeName() {
        if (scheme instanceof LinkPaging link) {
            return link.relative() ? "relativePath" : "fullPath";
        }
        if (scheme instanceof Offset) {
            return "offset";
        }
        if (scheme instanceof PageNumber) {
            return "page";
        }
        if (scheme instanceof Positioned) {
            return "cursor";
        }
        return scheme instanceof LinkHeader ? "linkHeader" : "none";
    }
}
