package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.ProfileValues;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import okhttp3.HttpUrl;

/**
 * A request as a user would give it to curl.
 *
 * @param url its path may have placeholders
 * @param body JSON, which makes it a POST. A field's whole value may be a placeholder.
 * @param values for the placeholders; any other is one more query parameter
 */
public record PastedCall(String url, Optional<String> body, Map<String, String> headers, Map<String, String> values) {
    HttpUrl address() {
        HttpUrl address = HttpUrl.parse(url);
        if (address == null) {
            throw mistake("The URL must start with https:// or http://.");
        }
        return address;
    }

    /** The request from the base URL on. Its secrets are handed to the credentials instead. */
    RequestSpec request(HttpUrl base, CredentialSettings credentials) {
        HttpUrl address = address();
        String basePath = base.encodedPath().replaceFirst("/$", "");
        if (!Objects.equals(base.resolve("/"), origin()) || !(address.encodedPath() + "/").startsWith(basePath + "/")) {
            throw mistake("The URL does not start with the profile's baseUrl, "
                    + base.newBuilder().query(null).build() + ". A profile describes one API, so name another file.");
        }
        credentials.takeUser(address);
        String path = address.encodedPath()
                .substring(basePath.length())
                .replace("%7B", "{")
                .replace("%7D", "}");
        Map<String, String> unused = new LinkedHashMap<>(values);
        List<Param> params = new ArrayList<>();
        RequestSpec.PLACEHOLDER
                .matcher(path)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .forEach(name -> {
                    if (!unused.containsKey(name)) {
                        throw mistake("The URL has {" + name + "}. Give it a value, as in --param " + name + "=VALUE.");
                    }
                    params.add(variable(
                            new RequestSlot(RequestPart.PATH, name),
                            true,
                            Objects.requireNonNull(unused.remove(name))));
                });
        headers.forEach((name, value) -> {
            if (!credentials.takeHeader(name, value)) {
                params.add(
                        Param.constant(new RequestSlot(RequestPart.HEADER, name), JsonNodes.FACTORY.textNode(value)));
            }
        });
        Optional<JsonNode> json = body.map(PastedCall::json);
        HttpUrl.Builder query = address.newBuilder();
        unused.forEach((name, value) -> json.flatMap(tree -> JsonNodes.find("{" + name + "}", tree))
                .ifPresentOrElse(
                        at -> params.add(variable(new RequestSlot(RequestPart.BODY, at.toString()), true, value)
                                .named(name)),
                        () -> query.setQueryParameter(name, value)));
        String fixedQuery = query(query.build(), params, credentials);
        RequestSpec.Method method = json.isPresent() ? RequestSpec.Method.POST : RequestSpec.Method.GET;
        return new RequestSpec(
                method,
                path + fixedQuery,
                json,
                ParamNames.unique(params),
                json.map(GraphQlCall::onlyReads).orElse(true));
    }

    HttpUrl origin() {
        HttpUrl address = address();
        return new HttpUrl.Builder()
                .scheme(address.scheme())
                .host(address.host())
                .port(address.port())
                .build();
    }

    /** Makes a column of each query parameter. Gives back the query string of those that repeat or have no value. */
    private static String query(HttpUrl address, List<Param> params, CredentialSettings credentials) {
        HttpUrl.Builder fixed = address.newBuilder().query(null);
        for (String name : address.queryParameterNames()) {
            String first = address.queryParameter(name);
            if (first != null && credentials.takeParameter(name, first)) {
                continue;
            }
            if (first == null
                    || name.isBlank()
                    || address.queryParameterValues(name).size() > 1) {
                address.queryParameterValues(name).forEach(value -> fixed.addQueryParameter(name, value));
            } else {
                params.add(variable(new RequestSlot(RequestPart.QUERY, name), false, first));
            }
        }
        String query = fixed.build().encodedQuery();
        return query == null ? "" : "?" + query;
    }

    private static Param variable(RequestSlot slot, boolean required, String text) {
        JsonNode value = ProfileValues.unquoted(text);
        return Param.variable(slot.name(), slot, required, Param.typeOf(value), Optional.of(value));
    }

    private static JsonNode json(String text) {
        JsonNode json = JsonNodes.parse(text)
                .filter(JsonNode::isContainerNode)
                .orElseThrow(() -> mistake("The body must be a JSON object or array."));
        refuseSecrets(json);
        return json;
    }

    private static void refuseSecrets(JsonNode json) {
        json.forEachEntry((name, value) -> {
            if (CredentialSettings.isSecret(name)
                    && !name.equals("key")
                    && value.isTextual()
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
