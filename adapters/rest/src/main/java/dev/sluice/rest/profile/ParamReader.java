package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Filter;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.yaml.YamlNode;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Reads an endpoint's {@code params}.
 *
 * @param placeholders the names in the endpoint's path
 * @param columns the endpoint's written columns, if any
 */
record ParamReader(
        RequestSpec.Method method, List<String> placeholders, Optional<JsonNode> body, List<RecordField> columns) {
    private static final List<Filter.Operator> OPERATORS = Arrays.stream(Filter.Operator.values())
            .filter(operator -> operator != Filter.Operator.NE)
            .toList();

    static Optional<RequestPart> location(YamlNode node, RequestSpec.Method method) {
        Optional<RequestPart> in = ProfileWords.read(node, RequestPart.values());
        if (in.equals(Optional.of(RequestPart.BODY)) && method != RequestSpec.Method.POST) {
            node.mistake("Only a POST has a body. Add method: POST.");
        }
        return in;
    }

    static void checkHeaderName(String name, YamlNode node) {
        try {
            ProfileValues.headerName(name);
        } catch (IllegalArgumentException e) {
            node.mistake("The name " + e.getMessage() + ".");
        }
    }

    Param read(String name, YamlNode node) {
        node.allowing(
                "in",
                "name",
                "description",
                "required",
                "type",
                "format",
                "zone",
                "constant",
                "default",
                "example",
                "column",
                "op",
                "margin");
        node.get("description").text();
        RequestSlot slot = slot(name, node);
        if (node.get("constant").isGiven()) {
            for (String other : List.of("default", "example", "column")) {
                if (node.get(other).isGiven()) {
                    node.get(other).mistake("A constant cannot have this too.");
                }
            }
        }
        Optional<DataType> type = node.get("type").parse(ProfileValues::type);
        return new Param(
                name,
                slot,
                node.get("required").flag().orElse(false) || slot.in() == RequestPart.PATH,
                type,
                value(node.get("constant"), slot, Optional.empty()),
                value(node.get("default"), slot, type),
                value(node.get("example"), slot, type),
                tie(node),
                node.get("format").parse(TimeFormat::of),
                node.get("zone").parse(ProfileValues::zone));
    }

    private RequestSlot slot(String column, YamlNode node) {
        String name = node.get("name").text().orElse(column);
        RequestPart in = location(node.get("in"), method)
                .orElse(placeholders.contains(name) ? RequestPart.PATH : RequestPart.QUERY);
        if (in == RequestPart.PATH && !placeholders.contains(name)) {
            node.mistake("The path has no {" + name + "}." + Names.suggestion(name, placeholders));
        }
        if (in == RequestPart.HEADER) {
            checkHeaderName(name, node);
        }
        if (in != RequestPart.BODY || body.isEmpty()) {
            return new RequestSlot(in, name);
        }
        String placeholder = "{" + name + "}";
        Optional<JsonPointer> place = JsonNodes.find(placeholder, body.get());
        JsonNode rest = body.get().deepCopy();
        place.ifPresent(at -> JsonNodes.removePlaceholder(rest, at));
        if (JsonNodes.find(placeholder, rest).isPresent()) {
            node.mistake("The body has " + placeholder + " twice. Give each place a parameter of its own.");
        } else if (place.isEmpty() && JsonNodes.text(rest).contains(placeholder)) {
            node.mistake(
                    "In the body, " + placeholder + " must be a field's whole value, since values are sent as data.");
        }
        if (place.isEmpty() && !body.get().isObject() && !name.startsWith("/")) {
            node.mistake("The body is not an object, so mark this value's place in it with \"" + placeholder + "\".");
        }
        return new RequestSlot(in, place.map(JsonPointer::toString).orElse(name));
    }

    private static Optional<JsonNode> value(YamlNode node, RequestSlot slot, Optional<DataType> type) {
        if (!node.isGiven() || (slot.in() != RequestPart.BODY && node.text().isEmpty())) {
            return Optional.empty();
        }
        JsonNode value = ProfileValues.json(node);
        if (type.isPresent()
                && type.get().kind().isNumber()
                && !ProfileValues.unquoted(value.asText()).isNumber()) {
            node.mistake("This must be a number, as the parameter's type is " + type.get() + ".");
        }
        return Optional.of(value);
    }

    private Optional<Param.Tie> tie(YamlNode node) {
        Optional<Filter.Operator> operator = node.get("op").choice(OPERATORS, Filter.Operator::symbol);
        if (node.get("op").isGiven()) {
            node.get("column").required("the column that op compares");
        }
        Optional<String> column = node.get("column").text();
        column.ifPresent(name -> EndpointReader.checkColumn(name, node.get("column"), columns));
        Optional<Duration> margin = node.get("margin").parse(ProfileValues::duration);
        boolean boundsTime =
                operator.filter(given -> given != Filter.Operator.EQ).isPresent()
                        && columns.stream()
                                .filter(field -> field.name().equalsIgnoreCase(column.orElse("")))
                                .allMatch(field -> field.type().kind().isDated());
        if (margin.isPresent() && !boundsTime) {
            node.get("margin").mistake("Only a bound on a date or a timestamp has a margin.");
        }
        return column.map(
                name -> new Param.Tie(name, operator.orElse(Filter.Operator.EQ), margin.orElse(Duration.ZERO)));
    }
}
