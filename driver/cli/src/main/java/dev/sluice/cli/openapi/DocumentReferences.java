package dev.sluice.cli.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.openapi.DocumentFolder.DocumentFile;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.ProfileValues;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.yaml.YamlFile;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Follows a document's references, and reads each file when it is first needed. swagger-parser could, but it would open
 * any file and call any host.
 *
 * <p>Each {@code $ref} is replaced by a label as its file is read, so that it means the same wherever it is copied.
 */
final class DocumentReferences {
    private static final String REF = "$ref";
    private static final String LABEL = "#/components/schemas/";
    private static final int MAX_CHAIN = 100;
    private static final int MAX_FILES = 10_000;

    private record DocumentReference(String written, String fileAddress, String fileName) {}

    private final DocumentFolder folder;
    private final Map<String, JsonNode> files = new HashMap<>();
    private final Map<String, DocumentReference> references = new HashMap<>();
    private final Map<String, JsonNode> labelled = new HashMap<>();
    private final Map<String, SluiceException> unreadable = new HashMap<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final JsonNode root;
    private long characters;

    DocumentReferences(DocumentFolder folder) {
        this.folder = folder;
        root = parse(folder.document());
        files.put(folder.document().address(), root);
    }

    JsonNode root() {
        return root;
    }

    /** A sentence for each reference that was needed and could not be followed. */
    List<String> problems() {
        return List.copyOf(problems);
    }

    /** A reference that leads to this node. */
    JsonNode referenceTo(JsonNode node) {
        String label = nextLabel();
        labelled.put(label, node);
        return JsonNodes.FACTORY.objectNode().put(REF, label);
    }

    /** What a label stands for, which may be another reference. */
    Optional<JsonNode> target(String label) {
        DocumentReference reference = references.get(label);
        return reference == null ? Optional.ofNullable(labelled.get(label)) : follow(reference);
    }

    /** The node itself, or else the end of the chain of references that it starts, with any fields written beside them. */
    Optional<JsonNode> resolve(JsonNode node) {

        ObjectNode beside = JsonNodes.FACTORY.objectNode();
        JsonNode at = node;
        for (int followed = 0; at.path(REF).isTextual(); followed++) {
            String label = at.get(REF).asText();
            Optional<JsonNode> target = followed < MAX_CHAIN
                    ? target(label)
                    : endless(node.path(REF).asText());
            if (target.isEmpty()) {
                return target;
            }
            at.forEachEntry(beside::putIfAbsent);
            at = target.get();
        }
        beside.remove(REF);
        at.forEachEntry(beside::putIfAbsent);
        return Optional.of(at.isObject() ? beside : at);
    }

    /** Undoes percent-encoding. Text that is not so encoded stays as it is. */
    static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException plainPercentSign) {
            return text;
        }
    }

    private Optional<JsonNode> endless(String label) {
        Optional.ofNullable(references.get(label))
                .ifPresent(reference -> report(reference, "It leads back to itself, or through over 100 others."));
        return Optional.empty();
    }

    private String nextLabel() {
        return LABEL + (references.size() + labelled.size());
    }

    private Optional<JsonNode> follow(DocumentReference reference) {
        String[] parts = reference.written().split("#", 2);
        String pointer = parts.length == 1 ? "" : decode(parts[1]);
        try {
            JsonNode file = file(
                    parts[0].isEmpty() ? reference.fileAddress() : folder.locate(reference.fileAddress(), parts[0]));
            if ((pointer.isEmpty() || pointer.startsWith("/"))
                    && !file.at(pointer).isMissingNode()) {
                return Optional.of(file.at(pointer));
            }
            report(reference, "There is nothing at that place.");
        } catch (SluiceException e) {
            if (e.code() == ErrorCode.LIMIT_EXCEEDED) {
                throw e;
            }
            report(reference, String.valueOf(e.getMessage()));
        }
        return Optional.empty();
    }

    private void report(DocumentReference reference, String reason) {
        problems.add("The reference " + reference.written() + " in " + reference.fileName() + " cannot be followed. "
                + reason);
    }

    private JsonNode file(String address) {
        if (unreadable.containsKey(address)) {
            throw unreadable.get(address);
        }
        if (!files.containsKey(address) && files.size() + unreadable.size() >= MAX_FILES) {
            throw new SluiceException(ErrorCode.LIMIT_EXCEEDED, "The document has over 10,000 files.");
        }
        try {
            JsonNode tree = files.containsKey(address) ? files.get(address) : parse(folder.read(address));
            files.put(address, tree);
            return tree;
        } catch (SluiceException e) {
            unreadable.put(address, e);
            throw e;
        }
    }

    private JsonNode parse(DocumentFile file) {
        characters += file.text().length();
        if (characters > DocumentFolder.MAX_BYTES) {
            throw new SluiceException(ErrorCode.LIMIT_EXCEEDED, "The document's files are larger than 64 MiB in all.");
        }
        JsonNode tree = JsonNodes.parse(file.text())
                .orElseGet(() -> ProfileValues.json(
                        YamlFile.parse(file.name(), file.text()).root()));
        files.put(file.address(), tree);
        for (JsonNode owner : tree.findParents(REF)) {
            if (owner.get(REF).isTextual()) {
                String label = nextLabel();
                references.put(label, new DocumentReference(owner.get(REF).asText(), file.address(), file.name()));
                ((ObjectNode) owner).put(REF, label);
            }
        }
        return tree;
    }
}
