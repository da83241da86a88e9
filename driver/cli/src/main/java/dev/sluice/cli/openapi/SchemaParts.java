package dev.sluice.cli.openapi;

import com.fasterxml.jackson.core.JsonPointer;
import io.swagger.v3.oas.models.media.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the schemas that speak of one value: its own, and those that it takes in by reference, allOf, oneOf or anyOf. */
final class SchemaParts {
    private final OpenApiDocument document;
    private final List<Schema<?>> parts = new ArrayList<>();

    private SchemaParts(OpenApiDocument document, Stream<? extends @Nullable Schema<?>> schemas) {
        this.document = document;
        Set<Schema<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Schema<?>> pending = new ArrayDeque<>();
        schemas.filter(Objects::nonNull).forEach(pending::add);
        while (!pending.isEmpty()) {
            Schema<?> part = pending.pop();
            if (seen.add(part)) {
                parts.add(part);
                // Depth first, so that the fields stay in the order in which they are written.
                List<Schema<?>> inner = included(part);
                Collections.reverse(inner);
                inner.forEach(pending::push);
            }
        }
    }

    static SchemaParts of(OpenApiDocument document, @Nullable Schema<?> schema) {
        return new SchemaParts(document, Stream.ofNullable(schema));
    }

    private List<Schema<?>> included(Schema<?> part) {
        List<Schema<?>> inner = new ArrayList<>();
        document.target(part).ifPresent(inner::add);
        Stream.of(part.getAllOf(), part.getOneOf(), part.getAnyOf())
                .filter(Objects::nonNull)
                .forEach(schemas -> schemas.stream().filter(Objects::nonNull).forEach(inner::add));
        return inner;
    }

    /** What the parts say of one keyword. */
    <T> Stream<T> all(Function<Schema<?>, @Nullable T> keyword) {
        return parts.stream().flatMap(part -> Stream.ofNullable(keyword.apply(part)));
    }

    /** The types that the value may have, other than null. */
    Set<String> types() {
        Set<String> types = new HashSet<>();
        all(Schema::getTypes).forEach(types::addAll);
        all(Schema::getType).forEach(types::add);
        all(Schema::getProperties).forEach(properties -> types.add("object"));
        all(Schema::getItems).forEach(items -> types.add("array"));
        types.remove("null");
        return types;
    }

    /** An object's fields, by name. */
    Map<String, SchemaParts> fields() {
        Map<String, List<Schema<?>>> written = new LinkedHashMap<>();
        all(Schema::getProperties)
                .forEach(properties -> properties.forEach((name, schema) ->
                        written.computeIfAbsent(name, key -> new ArrayList<>()).add(schema)));
        Map<String, SchemaParts> fields = new LinkedHashMap<>();
        written.forEach((name, schemas) -> fields.put(name, new SchemaParts(document, schemas.stream())));
        return fields;
    }

    /** An array's elements. */
    SchemaParts items() {
        return new SchemaParts(document, all(Schema::getItems));
    }

    /** The values of an object whose keys are data. */
    SchemaParts mapValues() {
        return new SchemaParts(
                document, all(part -> part.getAdditionalProperties() instanceof Schema<?> values ? values : null));
    }

    /** Whether the value must have something at this place. */
    boolean requires(JsonPointer place) {
        if (place.matches()) {
            return true;
        }
        String name = place.getMatchingProperty();
        SchemaParts field = fields().get(name);
        return field != null
                && all(Schema::getRequired).anyMatch(names -> names.contains(name))
                && field.requires(place.tail());
    }

    /** Whether the same schemas give both values their fields, as they do where a schema holds itself. */
    boolean hasSameFieldsAs(SchemaParts other) {
        Set<Object> own = Collections.newSetFromMap(new IdentityHashMap<>());
        all(Schema::getProperties).forEach(own::add);
        return other.all(Schema::getProperties).allMatch(own::remove) && own.isEmpty();
    }
}
