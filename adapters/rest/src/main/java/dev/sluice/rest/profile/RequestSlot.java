package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import dev.sluice.rest.json.JsonNodes;

/**
 * A place in a request.
 *
 * @param name in a body, a top-level key, or a JSON Pointer if it starts with a slash
 */
public record RequestSlot(RequestPart in, String name) {
    public JsonPointer pointer() {
        return name.startsWith("/") ? JsonPointer.compile(name) : JsonNodes.ROOT.appendProperty(name);
    }
}
