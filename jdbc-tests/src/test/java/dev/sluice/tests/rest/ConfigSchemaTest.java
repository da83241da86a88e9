package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.http.Json;
import dev.sluice.jdbc.config.Registry;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Written;
import dev.sluice.spi.run.StatementLimits;
import dev.sluice.tests.Shipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The schema of sluice.yaml is made from the settings that each type declares. */
class ConfigSchemaTest {
    /** Any value may be a ${VARIABLE}, so the schema checks the names of settings and leaves their values to the driver. */
    private static final String FRAME = """
            {"$schema": "http://json-schema.org/draft-07/schema#", "title": "sluice.yaml",
             "type": "object", "additionalProperties": false,
             "properties": {
               "version": {"const": 1},
               "sources": {"description": "Each is a schema; the first is the default", "type": "object"},
               "warehouses": {"description": "Each is a schema, and a target for LOAD INTO", "type": "object"},
               "params": {"description": "Values for a script's named parameters", "type": "object"},
               "limits": {"description": "What each statement may hold", "type": "object", "additionalProperties": false}},
             "definitions": {"value": {"type": ["string", "number", "boolean"]}, "pairs": {"type": ["string", "object"]}}}
            """;

    @TempDir
    Path folder;

    @Test
    void thePublishedSchemaIsCurrent() throws IOException {
        Map<String, List<Setting<?>>> sources = new TreeMap<>();
        Map<String, List<Setting<?>>> warehouses = new TreeMap<>();
        Shipped.SOURCES.forEach(type -> sources.put(type.name(), type.settings()));
        Registry.WAREHOUSES.forEach(type -> warehouses.put(type.name(), type.settings()));
        ObjectNode schema = (ObjectNode) Json.tree(FRAME);
        describe(sources, schema.withObject("/properties/sources/additionalProperties"));
        describe(warehouses, schema.withObject("/properties/warehouses/additionalProperties"));
        StatementLimits.SETTINGS.forEach(setting -> schema.withObject("/properties/limits/properties/" + setting.name())
                .put("description", setting.description()));
        if (Boolean.getBoolean("sluice.writeSchemas")) {
            DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(new DefaultIndenter("  ", "\n"));
            Files.writeString(Schemas.CONFIG, new ObjectMapper().writer(printer).writeValueAsString(schema) + "\n");
        }
        assertThat(Json.tree(Files.readString(Schemas.CONFIG)))
                .withFailMessage(
                        "A setting has changed. Run this test with -Dsluice.writeSchemas=true to rewrite %s.",
                        Schemas.CONFIG)
                .isEqualTo(schema);
    }

    private static void describe(Map<String, List<Setting<?>>> types, ObjectNode entry) {
        entry.put("type", "object").putArray("required").add("type");
        types.keySet().forEach(entry.withArray("/properties/type/enum")::add);
        ArrayNode cases = entry.putArray("allOf");
        types.forEach((type, settings) -> {
            ObjectNode rule = cases.addObject();
            rule.withObject("/if/properties/type").put("const", type);
            ObjectNode then = rule.putObject("then").put("additionalProperties", false);
            ObjectNode properties = then.putObject("properties").put("type", true);
            for (Setting<?> setting : Registry.withCommon(settings)) {
                ObjectNode property = properties.putObject(setting.name()).put("description", setting.description());
                setting.defaultText().ifPresent(text -> property.put("default", text));
                property.put("$ref", takesPairs(setting) ? "#/definitions/pairs" : "#/definitions/value");
                if (setting.required()) {
                    then.withArray("/required").add(setting.name());
                }
            }
        });
    }

    private static boolean takesPairs(Setting<?> setting) {
        try {
            return setting.parser().apply(new Written.Pairs(Map.of())) != null;
        } catch (IllegalArgumentException single) {
            return false;
        }
    }

    @Test
    void theSchemaAndTheDriverAcceptTheSameFile() throws Exception {
        String yaml = """
                version: 1
                params: {day: 1}
                sources:
                  a: {type: odata, url: 'http://127.0.0.1:1', timeout: 5, customHeaders: {A: b}, pushdown: safe}
                warehouses:
                  wh: {type: duckdb, path: wh.duckdb}
                """;
        assertThat(Schemas.violations(Schemas.CONFIG, yaml)).isEmpty();
        connect(yaml);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "surces: {}",
                "sources: {a: {profile: a.yaml}}",
                "sources: {a: {type: soap}}",
                "sources: {a: {type: rest}}",
                "sources: {a: {type: rest, profile: a.yaml, tokn: x}}",
                "sources: {a: {type: rest, profile: {a: b}}}",
                "warehouses: {a: {type: duckdb, path: a, token: x}}"
            })
    void theSchemaAndTheDriverRefuseTheSameFiles(String yaml) throws IOException {
        assertThat(Schemas.violations(Schemas.CONFIG, yaml)).isNotEmpty();
        assertThatThrownBy(() -> connect(yaml)).hasMessageContaining("sluice.yaml:1: ");
    }

    private void connect(String yaml) throws Exception {
        DriverManager.getConnection("jdbc:sluice:config=" + Files.writeString(folder.resolve("sluice.yaml"), yaml))
                .close();
    }
}
