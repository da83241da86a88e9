package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.JobSpec;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.ProfileWords;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.ReplyFormat;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.yaml.YamlFile;
import dev.sluice.spi.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** Writes the profiles that the tools propose, laid out for a person to edit. */
public final class ProfileWriter {
    private final List<String> lines = new ArrayList<>();

    private ProfileWriter() {}

    /** A new file's text. */
    public static String write(Profile profile) {
        ProfileWriter out = new ProfileWriter();
        out.line(0, "version", Integer.toString(Profile.VERSION));
        out.text(0, "name", Optional.of(profile.name()).filter(name -> !name.isEmpty()));
        out.text(0, "baseUrl", profile.baseUrl().map(url -> url.toString().replaceFirst("/$", "")));
        if (profile.auth().scheme() != null) {
            out.line(0, "auth", auth(profile.auth()));
        }
        out.line(0, "endpoints", "");
        profile.endpoints().forEach(endpoint -> out.endpoint(endpoint));
        return String.join("\n", out.lines) + "\n";
    }

    /** A valid profile's text with one more endpoint after the others. Every line that it had stays as it was. */
    public static String append(String file, String text, Endpoint endpoint) {
        YamlNode root = YamlFile.parse(file, text).root();
        YamlNode endpoints = root.get("endpoints");
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        List<String> lines = new ArrayList<>(List.of(
                (text.endsWith("\n") ? text : text + lineEnd).split("(?<=[\\n\\u0085\\u2028\\u2029]|\\r(?!\\n))")));
        int at = root.entries().values().stream()
                .mapToInt(node -> node.line() - 1)
                .filter(line -> line >= endpoints.line())
                .min()
                .orElse(lines.size());
        while (lines.get(at - 1).matches("(?s)\\s*|#.*|\\.\\.\\.\\s*")) {
            at--;
        }
        if (endpoints.entries().isEmpty()) {
            lines.set(endpoints.line() - 1, lines.get(endpoints.line() - 1).replaceFirst(" *\\{ *}", ""));
        }
        int indent = endpoints.entries().values().stream()
                        .mapToInt(YamlNode::column)
                        .findFirst()
                        .orElse(endpoints.column() + 2)
                - 1;
        ProfileWriter out = new ProfileWriter();
        out.endpoint(endpoint);
        lines.addAll(
                at,
                out.lines.stream()
                        .map(line -> " ".repeat(indent) + line.substring(2) + lineEnd)
                        .toList());
        String longer = String.join("", lines);
        try {
            Profile.parse(file, longer);
            return longer;
        } catch (SluiceException e) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    "An endpoint cannot be added to " + file
                            + " as it is laid out. Write each of its endpoints on lines of"
                            + " its own, without braces around them all.",
                    e);
        }
    }

    /** Paging as it stands in a profile. */
    public static String paging(Paging paging) {
        return YamlText.flow(paging.fields());
    }

    /** An export as it stands in a profile. */
    public static String job(JobSpec job) {
        return YamlText.flow(job.fields());
    }

    /** Sign-in as it stands in a profile. */
    public static String auth(AuthDefaults auth) {
        ObjectNode fields = JsonNodes.FACTORY.objectNode();
        put(fields, "scheme", Optional.ofNullable(auth.scheme()).map(ProfileWords::of));
        put(fields, "in", Optional.ofNullable(auth.apiKeyIn()).map(ProfileWords::of));
        put(fields, "name", Optional.ofNullable(auth.apiKeyName()));
        put(
                fields,
                "tokenUrl",
                Optional.ofNullable(auth.tokenUrl()).map(HttpUrl::toString).or(auth.session()::path));
        put(fields, "authorizationUrl", Optional.ofNullable(auth.authorizationUrl()));
        put(fields, "scope", Optional.ofNullable(auth.scope()));
        auth.session()
                .body()
                .ifPresent(
                        body -> fields.set("loginBody", JsonNodes.parse(body).orElseGet(() -> fields.textNode(body))));
        put(fields, "sessionToken", auth.session().token());
        put(fields, "sessionPrefix", auth.session().prefix());
        return YamlText.flow(fields);
    }

    private void endpoint(Endpoint endpoint) {
        RequestSpec request = endpoint.request();
        line(1, endpoint.name(), "");
        text(2, "description", Optional.of(endpoint.description()).filter(text -> !text.isEmpty()));
        text(2, "method", Optional.of(request.method()).filter(method -> method != RequestSpec.Method.GET));
        text(2, "path", Optional.of(request.path()));
        request.body().ifPresent(body -> line(2, request.form() ? "form" : "body", YamlText.flow(body)));
        if (request.idempotent() && request.method() != RequestSpec.Method.GET) {
            line(2, "idempotent", "true");
        }
        request.job().ifPresent(job -> line(2, "job", job(job)));
        if (!request.params().isEmpty()) {
            line(2, "params", "");
            request.params().forEach(param -> line(3, param.name(), param(param)));
        }
        ReplyFormat format = endpoint.reply().format();
        text(2, "format", format.syntax().map(ProfileWords::of));
        text(2, "encoding", format.encoding());
        endpoint.reply().layout().ifPresent(layout -> {
            text(2, "rows", Optional.of(layout.rows()));
            text(
                    2,
                    "shape",
                    Optional.of(layout.shape())
                            .filter(shape -> shape != RowShape.AUTO)
                            .map(ProfileWords::of));
        });
        if (endpoint.reply().allowMissing()) {
            line(2, "allowMissingRows", "true");
        }
        endpoint.paging().ifPresent(paging -> line(2, "paging", paging(paging)));
        if (!endpoint.key().isEmpty()) {
            String names = endpoint.key().stream().map(YamlText::text).collect(Collectors.joining(", "));
            line(2, "key", endpoint.key().size() == 1 ? names : "[" + names + "]");
        }
        columns(2, endpoint.columns());
    }

    /** A parameter as it stands in a profile. */
    public static String param(Param param) {
        ObjectNode fields = JsonNodes.FACTORY
                .objectNode()
                .put("in", ProfileWords.of(param.slot().in()));
        put(fields, "name", Optional.of(param.slot().name()).filter(name -> !name.equals(param.name())));
        if (param.required() && param.slot().in() != RequestPart.PATH) {
            fields.put("required", true);
        }
        put(fields, "type", param.type());
        param.constant().ifPresent(value -> fields.set("constant", value));
        param.fallback().ifPresent(value -> fields.set("default", value));
        param.example().ifPresent(value -> fields.set("example", value));
        param.tie().ifPresent(tie -> {
            fields.put("column", tie.column()).put("op", tie.operator().symbol());
            put(
                    fields,
                    "margin",
                    Optional.of(tie.margin().toHours() + "h")
                            .filter(any -> !tie.margin().isZero()));
        });
        put(fields, "format", param.format());
        return YamlText.flow(fields);
    }

    private void columns(int depth, List<RecordField> columns) {
        if (!columns.isEmpty()) {
            line(depth, "columns", "");
        }
        for (RecordField field : columns) {
            if (field.children().isEmpty()) {
                ObjectNode fields = JsonNodes.FACTORY.objectNode();
                fields.put("path", field.path().toString())
                        .put("type", field.type().toString());
                line(depth + 1, field.name(), YamlText.flow(fields));
            } else {
                line(depth + 1, field.name(), "");
                text(depth + 2, "path", Optional.of(field.path()));
                text(depth + 2, "type", Optional.of(field.type()));
                columns(depth + 2, field.children());
            }
        }
    }

    private static void put(ObjectNode fields, String key, Optional<?> value) {
        value.ifPresent(present -> fields.put(key, present.toString()));
    }

    private void text(int depth, String key, Optional<?> value) {
        value.ifPresent(present -> line(depth, key, YamlText.text(present.toString())));
    }

    private void line(int depth, String key, String yaml) {
        lines.add("  ".repeat(depth) + YamlText.text(key) + ":" + (yaml.isEmpty() ? "" : " " + yaml));
    }
}
