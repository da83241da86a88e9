package dev.sluice.rest.profile;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How an endpoint is called.
 *
 * @param path follows the base URL. It may have placeholders, and a query string of constants.
 * @param body what a POST sends before its parameters are put in. It must not be changed.
 * @param form whether the body is sent as a form, and not as JSON
 * @param idempotent whether the request may be sent again after a failure
 * @param job present if the request only starts an export
 */
public record RequestSpec(
        Method method,
        String path,
        Optional<JsonNode> body,
        boolean form,
        List<Param> params,
        boolean idempotent,
        Optional<JobSpec> job) {
    /** A parameter's place in a path, with its name as group 1. */
    public static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}/]+)}");

    public enum Method {
        GET,
        POST
    }

    public RequestSpec(Method method, String path, Optional<JsonNode> body, List<Param> params, boolean idempotent) {
        this(method, path, body, false, params, idempotent, Optional.empty());
    }

    /** Whether the request is a plain GET, and so may be sent though no statement has asked for its rows. */
    public boolean isHarmless() {
        return method == Method.GET && job.isEmpty();
    }

    /** Whether a page may be asked for again. An export's result may, though its start may not. */
    public boolean pagesAreRepeatable() {
        return idempotent || job.isPresent();
    }

    /** The parameters that are columns. */
    public List<Param> variables() {
        return params.stream().filter(param -> param.constant().isEmpty()).toList();
    }

    public RequestSpec withParams(List<Param> others) {
        return new RequestSpec(method, path, body, form, others, idempotent, job);
    }

    public RequestSpec withText(String otherPath, Optional<JsonNode> otherBody) {
        return new RequestSpec(method, otherPath, otherBody, form, params, idempotent, job);
    }

    /** This request as the start of an export. */
    public RequestSpec with(JobSpec export) {
        return new RequestSpec(method, path, body, form, params, false, Optional.of(export));
    }
}
