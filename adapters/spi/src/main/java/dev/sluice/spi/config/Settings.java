package dev.sluice.spi.config;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The checked and parsed settings of one source, warehouse or load. */
public final class Settings {
    private final Map<String, Object> values;

    private final SecretMasker masker = new SecretMasker();

    private Settings(Map<String, Object> values, Collection<? extends Written> written) {
        this.values = values;
        // Of a URL, only the password and the secret parameters are hidden.
        secrets().stream()
                .map(Secret::reveal)
                .filter(secret -> !secret.startsWith("jdbc:"))
                .forEach(masker::add);
        for (Written value : written) {
            if (value instanceof Written.Text text) {
                masker.addParametersOf(text.text());
            }
        }
    }

    /**
     * Checks what the user wrote against the declarations, and reports every mistake.
     *
     * @param written by name, in any letter case
     * @param mistakes takes the name as written (or as declared, if it is missing) and a sentence
     */
    public static Settings parse(
            List<Setting<?>> declared,
            Map<String, ? extends Written> written,
            Path folder,
            BiConsumer<String, String> mistakes) {
        Map<String, Setting<?>> byName = new LinkedHashMap<>();
        declared.forEach(setting -> byName.put(setting.name(), setting));
        Map<String, Setting<?>> unset = new LinkedHashMap<>(byName);
        Map<String, Object> values = new HashMap<>();
        written.forEach((name, value) -> {
            Setting<?> setting =
                    Names.match(name, byName.keySet()).map(byName::get).orElse(null);
            if (setting == null) {
                if (!declared.contains(Setting.ANY_OTHER)) {
                    mistakes.accept(
                            name, "There is no setting " + name + "." + Names.suggestion(name, byName.keySet()));
                }
            } else if (unset.remove(setting.name()) == null) {
                mistakes.accept(name, setting.name() + " is given twice.");
            } else {
                try {
                    values.put(setting.name(), setting.parser().apply(value));
                } catch (IllegalArgumentException e) {
                    mistakes.accept(name, setting.name() + " " + e.getMessage() + ".");
                }
            }
        });
        unset.forEach((name, setting) -> {
            if (setting.required()) {
                mistakes.accept(name, name + " is missing: " + setting.description() + ".");
            }
            setting.defaultText()
                    .ifPresent(text -> values.put(name, setting.parser().apply(new Written.Text(text, folder))));
        });
        return new Settings(values, written.values());
    }

    /** Parses plain text values, and throws one error that lists every mistake. */
    public static Settings parse(List<Setting<?>> declared, Map<String, String> text, ErrorCode code) {
        Path folder = Path.of("");
        Map<String, Written> written = new LinkedHashMap<>();
        text.forEach((name, value) -> written.put(name, new Written.Text(value, folder)));
        List<String> mistakes = new ArrayList<>();
        Settings settings = parse(declared, written, folder, (name, mistake) -> mistakes.add(mistake));
        if (!mistakes.isEmpty()) {
            throw new SluiceException(code, String.join(" ", mistakes));
        }
        return settings;
    }

    /** The value of a setting that is required or has a default. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow(() -> new IllegalStateException(setting.name() + " has no value"));
    }

    @SuppressWarnings("unchecked")
    public <T> Optional<T> find(Setting<T> setting) {
        return Optional.ofNullable((T) values.get(setting.name()));
    }

    /** Hides the secrets among these settings, and any that are added to it later. */
    public SecretMasker masker() {
        return masker;
    }

    /** The values that must never be shown. */
    public List<Secret> secrets() {
        return values.values().stream()
                .filter(Secret.class::isInstance)
                .map(Secret.class::cast)
                .toList();
    }
}
