package dev.sluice.jdbc;

import static java.util.stream.Collectors.joining;

import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.jdbc.config.Registry;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import java.sql.DriverPropertyInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Describes settings for a tool's connection dialog. */
final class ConnectionProperties {
    private ConnectionProperties() {}

    static DriverPropertyInfo[] of(ConnectionUrl url) {
        Map<String, DriverPropertyInfo> infos = new LinkedHashMap<>();
        for (Setting<?> setting : url.settings()) {
            DriverPropertyInfo info = describe(setting, url.value(setting));
            info.required = setting.required() && !url.isBare();
            infos.put(setting.name(), info);
        }
        if (url.isBare()) {
            Map<String, Map<SourceType, Setting<?>>> byName = new LinkedHashMap<>();
            for (SourceType type : Registry.SOURCES) {
                type.settings()
                        .forEach(setting -> byName.computeIfAbsent(setting.name(), name -> new LinkedHashMap<>())
                                .put(type, setting));
            }
            byName.forEach((name, declarations) -> infos.put(name, merge(declarations)));
        }
        return infos.values().toArray(DriverPropertyInfo[]::new);
    }

    /** A given value is repeated only if it is one of the choices, since any other could hold a secret. */
    private static DriverPropertyInfo describe(Setting<?> setting, Optional<String> given) {
        Optional<String> shown = given.isEmpty()
                ? setting.defaultText()
                : setting.choices().stream()
                        .filter(given.get()::equalsIgnoreCase)
                        .findFirst();
        DriverPropertyInfo info = new DriverPropertyInfo(setting.name(), shown.orElse(null));
        info.description = setting.description();
        info.choices = setting.choices().isEmpty() ? null : setting.choices().toArray(String[]::new);
        return info;
    }

    /** A setting that several types may have, for a URL that names no type yet. */
    private static DriverPropertyInfo merge(Map<SourceType, Setting<?>> declarations) {
        Map<String, List<String>> typesByMeaning = new LinkedHashMap<>();
        declarations.forEach((type, setting) -> typesByMeaning
                .computeIfAbsent(setting.description(), meaning -> new ArrayList<>())
                .add(type.name()));
        DriverPropertyInfo info = describe(declarations.values().iterator().next(), Optional.empty());
        info.description = typesByMeaning.entrySet().stream()
                .map(meaning -> String.join(", ", meaning.getValue()) + ": " + meaning.getKey())
                .collect(joining(". "));
        if (declarations.values().stream().map(Setting::defaultText).distinct().count() > 1) {
            info.value = null;
        }
        return info;
    }
}
