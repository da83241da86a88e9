package dev.sluice.cli.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.authoring.CredentialSettings;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.ProfileValues;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.spi.DataType;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.TextValues;
import io.swagger.v3.oas.models.media.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of an operation, or a field of its body.
 *
 * @param example the parameter's own, where its schema may have another
 */
record DescribedParameter(
        RequestSlot slot,
        boolean required,
        SchemaParts schema,
        @Nullable Object example) {
    /** An optional parameter gets no default, since the server applies its own. */
    Param param() {
        JsonNode value = SchemaExamples.of(schema);
        DataType type = value.isContainerNode() && slot.in() != RequestPart.BODY
                ? DataType.VARCHAR
                : value.isTextual() ? ColumnGuesser.typeOfText(value.asText()) : Param.typeOf(value);
        boolean needed = required || slot.in() == RequestPart.PATH;
        Optional<JsonNode> sample = statedValues()
                .filter(text -> needed && !CredentialSettings.isSecret(slot.name()))
                .map(text -> type.kind().isNumber() ? ProfileValues.unquoted(text) : JsonNodes.FACTORY.textNode(text))
                .filter(candidate -> fits(candidate, type))
                .findFirst();
        return Param.variable(slot.name(), slot, needed, type, sample);
    }

    /** Whether the document types it as text, and shows no number for it. */
    boolean isText() {
        return schema.types().equals(Set.of("string")) && statedValues().noneMatch(text -> text.matches("\\d+"));
    }

    /** Whether it counts from 0 or from 1, if its default or else its minimum says. */
    Optional<Integer> first() {
        return Stream.<Object>concat(schema.all(Schema::getDefault), schema.all(Schema::getMinimum))
                .map(Object::toString)
                .filter(text -> text.matches("[01](\\.0)?"))
                .map(text -> text.charAt(0) - '0')
                .findFirst();
    }

    private Stream<String> statedValues() {
        return Stream.<Stream<?>>of(
                        Stream.ofNullable(example),
                        schema.all(Schema::getExample),
                        schema.all(Schema::getDefault),
                        schema.all(Schema::getEnum).flatMap(List::stream))
                .flatMap(values -> values)
                .filter(value -> value instanceof String || value instanceof Number || value instanceof Boolean)
                .map(Object::toString);
    }

    private static boolean fits(JsonNode value, DataType type) {
        try {
            TextValues.parse(value.asText(), type);
            return !value.asText().isEmpty();
        } catch (SluiceException e) {
            return false;
        }
    }
}
