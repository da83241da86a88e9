package dev.sluice.jdbc.config;

import dev.sluice.jdbc.config.Configuration.ConfiguredSource;
import dev.sluice.loader.WarehouseType;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.config.Written;
import dev.sluice.spi.run.StatementLimits;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.yaml.YamlFile;
import dev.sluice.spi.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sluice.yaml. */
final class ConfigFile {
    private static final int VERSION = 1;

    /** {@code ${NAME}}, {@code ${NAME:-default}}, or {@code $$} before a brace for a plain dollar sign. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\$(?=\\{)|\\$\\{(\\w+)(?::-([^}]*))?}");

    private final YamlFile file;
    private final Path folder;
    private final Map<String, Written> fromUrl;
    private final Set<String> names = new HashSet<>(Set.of("sys"));

    /** The URL's settings replace those of every entry that has one of the name. */
    ConfigFile(Path path, Map<String, Written> fromUrl) {
        this.file = YamlFile.read(path);
        this.folder = Objects.requireNonNull(path.getParent());
        this.fromUrl = fromUrl;
    }

    Configuration read() {
        file.version(VERSION);
        YamlNode root = file.root().allowing("version", "sources", "warehouses", "params", "limits");
        List<ConfiguredSource<SourceType>> sources =
                entries(root.get("sources"), Registry.SOURCES, SourceType::name, SourceType::settings);
        List<ConfiguredSource<WarehouseType>> warehouses =
                entries(root.get("warehouses"), Registry.WAREHOUSES, WarehouseType::name, WarehouseType::settings);
        if (root.get("warehouses").entries().isEmpty()) {
            YamlNode listed = root.get("sources").required("at least one source, or else a warehouse");
            if (names.contains(Configuration.DEFAULT_WAREHOUSE)) {
                listed.get(Configuration.DEFAULT_WAREHOUSE)
                        .mistake("This is the name of the default warehouse. Choose another.");
            }
            warehouses.add(Configuration.defaultWarehouse(fromUrl, folder, (name, sentence) -> root.mistake(sentence)));
        } else if (Names.match(Configuration.DEFAULT_WAREHOUSE, fromUrl.keySet())
                .isPresent()) {
            root.get("warehouses").mistake("The file has its own warehouses, so the URL cannot give one too.");
        }
        Map<String, String> parameters = pairs(root.get("params"));
        YamlNode limits = root.get("limits");
        Settings checked = Settings.parse(
                StatementLimits.SETTINGS,
                written(limits, StatementLimits.SETTINGS),
                folder,
                (setting, sentence) -> limits.get(setting).mistake(sentence));
        file.check();
        return new Configuration(sources, warehouses, parameters, StatementLimits.of(checked));
    }

    private <T> List<ConfiguredSource<T>> entries(
            YamlNode section, List<T> types, Function<T, String> nameOf, Function<T, List<Setting<?>>> settingsOf) {
        List<ConfiguredSource<T>> entries = new ArrayList<>();
        section.entries().forEach((name, node) -> {
            if (!names.add(Names.fold(name))) {
                node.mistake("Another schema has this name.");
            }
            List<String> typeNames = types.stream().map(nameOf).toList();
            node.get("type")
                    .required("one of " + String.join(", ", typeNames))
                    .choice(types, nameOf)
                    .ifPresent(type -> {
                        List<Setting<?>> declared = settingsOf.apply(type);
                        entries.add(ConfiguredSource.parse(
                                name,
                                type,
                                declared,
                                written(node, Registry.withCommon(declared)),
                                folder,
                                (setting, sentence) -> node.get(setting).mistake(sentence)));
                    });
        });
        return entries;
    }

    private Map<String, Written> written(YamlNode entry, List<Setting<?>> declared) {
        Map<String, Written> written = new LinkedHashMap<>();
        entry.entries().forEach((name, value) -> {
            if (value.kind() == YamlNode.YamlKind.MAPPING) {
                written.put(name, new Written.Pairs(pairs(value)));
            } else if (!name.equalsIgnoreCase("type")) {
                text(value.required("a value")).ifPresent(text -> written.put(name, new Written.Text(text, folder)));
            }
        });
        fromUrl.forEach((name, value) -> {
            if (declared.stream().anyMatch(setting -> setting.name().equalsIgnoreCase(name))) {
                written.keySet().removeIf(name::equalsIgnoreCase);
                written.put(name, value);
            }
        });
        return written;
    }

    private static Map<String, String> pairs(YamlNode mapping) {
        Map<String, String> pairs = new LinkedHashMap<>();
        mapping.entries()
                .forEach((name, value) -> text(value.required("a value")).ifPresent(text -> pairs.put(name, text)));
        return pairs;
    }

    /** The text, with environment variables filled in. Their own text is not looked at again. */
    private static Optional<String> text(YamlNode node) {
        return node.text()
                .map(text -> VARIABLE.matcher(text).replaceAll(variable -> {
                    String name = variable.group(1);
                    String value = name == null ? "$" : System.getenv(name);
                    if (value == null && variable.group(2) == null) {
                        node.mistake("The environment variable " + name + " is not set.");
                    }
                    return Matcher.quoteReplacement(
                            value != null ? value : Objects.requireNonNullElse(variable.group(2), variable.group()));
                }));
    }
}
