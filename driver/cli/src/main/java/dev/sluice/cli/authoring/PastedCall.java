package dev.sluice.cli.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.FormBody;
import dev.sluice.rest.profile.JobSpec;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.ProfileValues;
import dev.sluice.rest.profile.ReplyFormat;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A request as a user would give it to curl, and what the user has said of it beforehand.
 *
 * @param url its path and its query may have placeholders
 * @param body JSON or a form, which makes it a POST. A field's whole value may be a placeholder.
 * @param values for the placeholders; any other is one more query parameter
 * @param onlyReads whether a POST may be sent again
 * @param paging as a profile has it
 */
public record PastedCall(
        String url,
        Optional<String> body,
        Map<String, String> headers,
        Map<String, String> values,
        boolean onlyReads,
        Optional<String> paging,
        Optional<JobSpec> job,
        ReplyFormat format) {
    private static final Pattern NAMED_PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    HttpUrl address() {
        HttpUrl address = HttpUrl.parse(url);
        if (address == null) {
            throw mistake("The URL must start with https:// or http://.");
        }
        return address;
    }

    HttpUrl origin() {
        HttpUrl address = address();
        return new HttpUrl.Builder()
                .scheme(address.scheme())
                .host(address.host())
                .port(address.port())
                .build();
    }

    /** The endpoint to sample. It has paging if the user gave some, or left a placeholder for a position. */
    Endpoint endpoint(String name, HttpUrl base, CredentialSettings credentials) {
        RequestSpec pasted = request(base, credentials);
        RequestSpec request = job.map(pasted::with).orElse(pasted);
        String text = request.path() + request.body().map(JsonNodes::text).orElse("");
        Optional<Paging> stated = paging.map(yaml -> Paging.parse("--paging", yaml, request.withParams(List.of())))
                .or(() -> names(NAMED_PLACEHOLDER, text)
                        .filter(open -> !values.containsKey(open) && isPosition(open, text))
                        .flatMap(open -> TextPaging.ofPlaceholder(open, text, -1).stream())
                        .findFirst());
        names(RequestSpec.PLACEHOLDER, request.path())
                .filter(open -> !values.containsKey(open)
                        && !stated.orElse(Paging.NONE).slots().contains(new RequestSlot(RequestPart.PATH, open)))
                .forEach(open -> {
                    throw mistake("The URL has {" + open + "}. Give it a value, as in --param " + open + "=VALUE.");
                });
        Endpoint endpoint = Endpoint.of(name, "", request);
        return stated.map(endpoint::with).orElse(endpoint).with(endpoint.reply().with(format));
    }

    /** In GraphQL, {page} selects a field. A position there follows its argument's name. */
    private static boolean isPosition(String name, String text) {
        return TextPaging.ofPlaceholder(name, text, -1).isPresent()
                && !text.matches("(?s).*[\\w)] ?\\{" + name + "}\\s*}.*");
    }

    private static Stream<String> names(Pattern placeholder, String text) {
        return placeholder.matcher(text).results().map(found -> found.group(1)).distinct();
    }

    /** The request from the base URL on. Its secrets are handed to the credentials instead. */
    private RequestSpec request(HttpUrl base, CredentialSettings credentials) {
        HttpUrl address = address();
        credentials.takeUser(address);
        String path = pathAfter(base, address)
                .orElseThrow(() -> mistake("The URL does not start with the profile's baseUrl, "
                        + base.newBuilder().query(null).build()
                        + ". A profile describes one API, so name another file."))
                .replace("%7B", "{")
                .replace("%7D", "}");
        List<Param> params = new ArrayList<>();
        headers.forEach((name, value) -> {
            if (!credentials.takeHeader(name, value)) {
                params.add(
                        Param.constant(new RequestSlot(RequestPart.HEADER, name), JsonNodes.FACTORY.textNode(value)));
            }
        });
        boolean form = body.filter(text -> !text.matches("(?s)\\s*[{\\[].*")).isPresent();
        Optional<JsonNode> fields = body.map(text -> fields(text, form));
        HttpUrl.Builder query = address.newBuilder();
        String inUrl = path + address.query();
        values.forEach((name, value) -> {
            Optional<JsonPointer> inBody = fields.flatMap(tree -> JsonNodes.find("{" + name + "}", tree));
            if (inUrl.contains("{" + name + "}")) {
                params.add(variable(new RequestSlot(RequestPart.PATH, name), true, value));
            } else if (inBody.isPresent()) {
                params.add(
                        variable(new RequestSlot(RequestPart.BODY, inBody.get().toString()), true, value)
                                .named(name));
            } else {
                query.setQueryParameter(name, value);
            }
        });
        return new RequestSpec(
                fields.isPresent() ? RequestSpec.Method.POST : RequestSpec.Method.GET,
                withFixedQuery(path, query.build(), params, credentials),
                fields,
                form,
                ParamNames.unique(params),
                onlyReads || fields.map(GraphQlCall::onlyReads).orElse(true),
                Optional.empty());
    }

    /** What an address has after the base URL, if it starts with that. */
    static Optional<String> pathAfter(HttpUrl base, HttpUrl address) {
        String basePath = base.encodedPath().replaceFirst("/$", "");
        boolean sameOrigin = base.scheme().equals(address.scheme())
                && base.host().equals(address.host())
                && base.port() == address.port();
        return Optional.of(address.encodedPath())
                .filter(path -> sameOrigin && (path + "/").startsWith(basePath + "/"))
                .map(path -> path.substring(basePath.length()));
    }

    /** Makes a column of each query parameter. Those that repeat, have no value or hold a placeholder follow the path instead. */
    private String withFixedQuery(String bare, HttpUrl address, List<Param> params, CredentialSettings credentials) {
        String path = bare;
        for (String name : address.queryParameterNames()) {
            String first = address.queryParameter(name);
            if (first != null && credentials.takeParameter(name, first)) {
                continue;
            }
            String text = name + "=" + first;
            Set<String> placeholders = names(NAMED_PLACEHOLDER, text)
                    .filter(open -> values.containsKey(open)
                            || isPosition(open, text)
                            || paging.filter(yaml -> yaml.matches("(?s).*[pP]aram: *['\"]?" + open + "\\b.*"))
                                    .isPresent())
                    .collect(Collectors.toSet());
            if (first == null
                    || name.isBlank()
                    || address.queryParameterValues(name).size() > 1
                    || !placeholders.isEmpty()) {
                for (String value : address.queryParameterValues(name)) {
                    path = withQuery(path, name, value, placeholders);
                }
            } else {
                params.add(variable(new RequestSlot(RequestPart.QUERY, name), false, first));
            }
        }
        return path;
    }

    /** A path with one more constant in its query, in which the braces of these placeholders stay as they are. */
    static String withQuery(String path, String name, @Nullable String value, Set<String> placeholders) {
        String pair = URLEncoder.encode(name, UTF_8) + (value == null ? "" : "=" + URLEncoder.encode(value, UTF_8));
        for (String placeholder : placeholders) {
            pair = pair.replace("%7B" + placeholder + "%7D", "{" + placeholder + "}");
        }
        return path
                + (path.contains("?") ? "&" : "?")
                + pair.replaceFirst("\\+$", "%20").replace('+', ' ');
    }

    /** A body's JSON, or a form's fields. */
    private static JsonNode fields(String text, boolean form) {
        JsonNode fields;
        try {
            fields = form ? FormBody.parse(text) : JsonNodes.parse(text).orElseThrow(IllegalArgumentException::new);
        } catch (IllegalArgumentException e) {
            throw mistake("The body must be a JSON object or array, or a form such as a=1&b=2.");
        }
        refuseSecrets(fields);
        return fields;
    }

    private static Param variable(RequestSlot slot, boolean required, String text) {
        JsonNode value = ProfileValues.unquoted(text);
        return Param.variable(slot.name(), slot, required, Param.typeOf(value), Optional.of(value));
    }

    private static void refuseSecrets(JsonNode json) {
        json.forEachEntry((name, value) -> {
            if (CredentialSettings.isSecret(name)
                    && !name.equals("key")
                    && value.isValueNode()
                    && !value.isBoolean()
                    && JsonNodes.isSet(value)) {
                throw mistake(
                        "The body's field " + name + " looks like a secret, which a profile must not hold. Send it"
                                + " in a header or in the query, if the API allows.");
            }
        });
        json.forEach(PastedCall::refuseSecrets);
    }

    private static SluiceException mistake(String message) {
        return new SluiceException(ErrorCode.CONFIGURATION, message);
    }
}
