package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads one entry of {@code endpoints}. */
final class EndpointReader {
    private EndpointReader() {}

    static Endpoint read(String name, YamlNode node) {
        node.allowing(
                "description",
                "method",
                "path",
                "body",
                "form",
                "idempotent",
                "job",
                "params",
                "format",
                "delimiter",
                "encoding",
                "rows",
                "shape",
                "allowMissingRows",
                "allowErrors",
                "error",
                "emptyOn",
                "paging",
                "columns",
                "key");
        List<RecordField> columns = named(node.get("columns"), EndpointReader::field);
        RequestSpec request = request(node, columns);
        Optional<Paging> paging = PagingReader.read(node.get("paging"), request);
        List<RequestSlot> filled = Stream.concat(
                        request.params().stream().map(Param::slot),
                        paging.stream().flatMap(found -> found.slots().stream()))
                .toList();
        RequestSpec.PLACEHOLDER
                .matcher(request.path())
                .results()
                .map(found -> found.group(1))
                .filter(placeholder -> !filled.contains(new RequestSlot(RequestPart.PATH, placeholder)))
                .forEach(placeholder -> node.get("path")
                        .mistake("{" + placeholder + "} is not declared. Under params, add " + placeholder
                                + ": {in: path}."));
        return new Endpoint(
                name,
                node.get("description").text().orElse("").strip(),
                request,
                reply(node),
                paging,
                columns,
                key(node.get("key"), columns, request));
    }

    /** Reads a mapping whose keys become names in SQL, where case does not tell them apart. */
    static <T> List<T> named(YamlNode mapping, BiFunction<String, YamlNode, T> reader) {
        Set<String> seen = new HashSet<>();
        List<T> read = new ArrayList<>();
        mapping.entries().forEach((name, node) -> {
            if (name.isBlank()) {
                node.mistake("A name cannot be empty.");
            } else if (!seen.add(Names.fold(name))) {
                node.mistake("This differs from an earlier name only in letter case.");
            }
            read.add(reader.apply(name, node));
        });
        return List.copyOf(read);
    }

    static void checkColumn(String name, YamlNode node, List<RecordField> columns) {
        List<String> names = columns.stream().map(RecordField::name).toList();
        if (!names.isEmpty() && Names.match(name, names).isEmpty()) {
            node.mistake("There is no column " + name + "." + Names.suggestion(name, names));
        }
    }

    private static RequestSpec request(YamlNode node, List<RecordField> columns) {
        // A misspelt method counts as POST, so that its body is not reported too.
        RequestSpec.Method method = node.get("method")
                .choice(List.of(RequestSpec.Method.values()), RequestSpec.Method::name)
                .orElse(node.get("method").isGiven() ? RequestSpec.Method.POST : RequestSpec.Method.GET);
        YamlNode pathNode = node.get("path").required("what follows the base URL, such as /items");
        String path = pathNode.text().orElse("");
        if (path.matches("(?is)https?://.*")) {
            pathNode.mistake("This must be only what follows the base URL. The rest goes in baseUrl.");
        }
        List<String> placeholders = RequestSpec.PLACEHOLDER
                .matcher(path)
                .results()
                .map(found -> found.group(1))
                .toList();
        boolean form = node.get("form").isGiven();
        if (form && node.get("body").isGiven()) {
            node.get("form").mistake("A request has either a body or a form.");
        }
        Optional<JsonNode> body = body(node.get(form ? "form" : "body"), form, method);
        List<Param> params = named(node.get("params"), new ParamReader(method, placeholders, body, columns)::read);
        Optional<JobSpec> job = JobSpec.read(node.get("job"));
        boolean idempotent = node.get("idempotent").flag().orElse(method == RequestSpec.Method.GET && job.isEmpty());
        if (idempotent && job.isPresent()) {
            node.get("idempotent").mistake("An export's start is never sent twice.");
        }
        return new RequestSpec(method, path, body, form, params, idempotent, job);
    }

    private static Optional<JsonNode> body(YamlNode node, boolean form, RequestSpec.Method method) {
        if (!node.isGiven()) {
            return Optional.empty();
        }
        if (method != RequestSpec.Method.POST) {
            node.mistake("Only a POST has a body. Add method: POST.");
        }
        if (form && node.kind() != YamlNode.YamlKind.MAPPING) {
            return node.parse(FormBody::parse);
        }
        if (node.kind() != YamlNode.YamlKind.TEXT) {
            return Optional.of(ProfileValues.json(node));
        }
        return node.parse(text -> JsonNodes.parse(text)
                .filter(JsonNode::isContainerNode)
                .orElseThrow(
                        () -> new IllegalArgumentException("must be a mapping, a list, or text that is their JSON")));
    }

    private static ReplySpec reply(YamlNode node) {
        RowShape shape = ProfileWords.read(node.get("shape"), RowShape.values()).orElse(RowShape.AUTO);
        Optional<JsonPointer> rows = node.get("rows").parse(ProfileValues::pointer);
        return new ReplySpec(
                ReplyFormat.read(node),
                shape == RowShape.AUTO ? rows : Optional.of(rows.orElse(JsonNodes.ROOT)),
                shape,
                node.get("allowMissingRows").flag().orElse(false),
                node.get("allowErrors").flag().orElse(false),
                node.get("error").parse(ProfileValues::pointer),
                oneOrMany(node.get("emptyOn")).stream()
                        .flatMap(status -> status.integer(400, 499).stream())
                        .toList());
    }

    private static RecordField field(String name, YamlNode node) {
        JsonPointer ownName = JsonNodes.ROOT.appendProperty(name);
        if (node.kind() == YamlNode.YamlKind.TEXT) {
            return RecordField.of(name, ownName, node.parse(ProfileValues::type).orElse(DataType.VARCHAR));
        }
        node.allowing("path", "type", "format", "columns", "description");
        node.get("description").text();
        List<RecordField> children = named(node.get("columns"), EndpointReader::field);
        DataType type = node.get("type")
                .parse(ProfileValues::type)
                .orElse(children.isEmpty() ? DataType.VARCHAR : DataType.JSON);
        if (!children.isEmpty() && type.kind() != DataType.Kind.JSON) {
            node.get("columns").mistake("Only a JSON column, which holds an array, has columns of its own.");
        }
        Optional<TimeFormat> format = node.get("format").parse(TimeFormat::of);
        if (format.isPresent() && !type.kind().isDated()) {
            node.get("format").mistake("Only a date or a timestamp has a format.");
        }
        return new RecordField(
                name, node.get("path").parse(ProfileValues::pointer).orElse(ownName), type, format, children);
    }

    private static List<String> key(YamlNode node, List<RecordField> columns, RequestSpec request) {
        List<String> key = new ArrayList<>();
        for (YamlNode item : oneOrMany(node)) {
            item.text().ifPresent(name -> {
                if (request.variables().stream().noneMatch(param -> param.name().equalsIgnoreCase(name))) {
                    checkColumn(name, item, columns);
                }
                key.add(name);
            });
        }
        return List.copyOf(key);
    }

    static List<YamlNode> oneOrMany(YamlNode node) {
        return node.kind() == YamlNode.YamlKind.TEXT ? List.of(node) : node.items();
    }
}
