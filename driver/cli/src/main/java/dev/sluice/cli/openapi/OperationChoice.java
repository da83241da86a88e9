package dev.sluice.cli.openapi;

import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.LikePattern;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Which of a document's operations to import.
 *
 * @param only patterns for the GETs' tags, ids, names or paths, in which {@code *} is any text. With none, all are taken.
 * @param posts the ids or paths of POST operations to take too. A POST may change data, so none is taken unasked.
 */
public record OperationChoice(List<String> only, List<String> posts) {
    private static final int MAX_TAGS_SHOWN = 30;

    /** The chosen operations, in the document's order. A pattern or a POST that matches none is an error. */
    List<OpenApiOperation> pick(List<OpenApiOperation> operations, Consumer<String> notes) {
        List<OpenApiOperation> gets =
                operations.stream().filter(OperationChoice::isGet).toList();
        for (String pattern : only) {
            if (gets.stream().noneMatch(operation -> matches(pattern, operation))) {
                throw new SluiceException(
                        ErrorCode.CONFIGURATION,
                        "No GET operation matches --only " + pattern + "." + hint(pattern, gets));
            }
        }
        for (String post : posts) {
            if (operations.stream().noneMatch(operation -> isNamedPost(post, operation))) {
                throw new SluiceException(ErrorCode.CONFIGURATION, "The document has no POST operation " + post + ".");
            }
        }
        long otherPosts = operations.stream()
                .filter(operation -> !isGet(operation) && !takes(operation))
                .count();
        if (otherPosts > 0 && only.isEmpty()) {
            notes.accept("POST operations may change data, so " + otherPosts
                    + " are left out. Name any that only read with --post.");
        }
        return operations.stream().filter(this::takes).toList();
    }

    private boolean takes(OpenApiOperation operation) {
        return isGet(operation)
                ? only.isEmpty() || only.stream().anyMatch(pattern -> matches(pattern, operation))
                : posts.stream().anyMatch(post -> isNamedPost(post, operation));
    }

    private static boolean isGet(OpenApiOperation operation) {
        return operation.method() == RequestSpec.Method.GET;
    }

    private static boolean isNamedPost(String post, OpenApiOperation operation) {
        return !isGet(operation) && (post.equals(operation.id()) || post.equals(operation.path()));
    }

    private static boolean matches(String pattern, OpenApiOperation operation) {
        LikePattern like = LikePattern.ofStars(Names.fold(pattern));
        return Stream.concat(Stream.of(operation.id(), operation.name(), operation.path()), operation.tags().stream())
                .anyMatch(handle -> like.matches(Names.fold(handle)));
    }

    private static String hint(String pattern, List<OpenApiOperation> gets) {
        List<String> tags = gets.stream()
                .flatMap(operation -> operation.tags().stream())
                .distinct()
                .toList();
        List<String> ids = gets.stream().map(OpenApiOperation::id).toList();
        String nearest = Names.suggestion(
                pattern, Stream.concat(tags.stream(), ids.stream()).toList());
        if (!nearest.isEmpty() || tags.isEmpty()) {
            return nearest;
        }
        return " The tags are " + String.join(", ", tags.subList(0, Math.min(tags.size(), MAX_TAGS_SHOWN)))
                + (tags.size() > MAX_TAGS_SHOWN ? " and others." : ".");
    }
}
