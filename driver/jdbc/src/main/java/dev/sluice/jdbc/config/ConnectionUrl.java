package dev.sluice.jdbc.config;

import dev.sluice.jdbc.config.Configuration.ConfiguredSource;
import dev.sluice.loader.WarehouseType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.config.Written;
import dev.sluice.spi.run.StatementLimits;
import dev.sluice.spi.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code jdbc:sluice:TYPE:name=value;...} for one source, or {@code jdbc:sluice:config=FILE}. */
public final class ConnectionUrl {
    public static final String PREFIX = "jdbc:sluice:";

    private static final Setting<Path> CONFIG = Setting.path(
                    "config", "the sluice.yaml that lists the sources and warehouses")
            .asRequired();
    private static final Setting<Path> WAREHOUSE = Setting.path(
            Configuration.DEFAULT_WAREHOUSE, "the DuckDB file that is the warehouse when no other is configured");
    private static final Setting<?> TIMEOUT =
            Setting.duration("timeout", "replaces the timeout of every source and warehouse");

    private static final Pattern TYPE = Pattern.compile("([A-Za-z][\\w-]*)(?::|$)");
    private static final Pattern NAME = Pattern.compile("[\\s;]*([A-Za-z][\\w.-]*)\\s*=\\s*");
    private static final Pattern QUOTED =
            Pattern.compile("(?:'((?:[^']++|'')*+)'|\"((?:[^\"]++|\"\")*+)\")\\s*(?:;|$)");
    private static final Pattern PLAIN = Pattern.compile("(?!['\"])([^;]*)");
    private static final Pattern SECRET_NAME =
            Pattern.compile(".*(password|secret|token|key|cookies?|headers)", Pattern.CASE_INSENSITIVE);

    private final Optional<SourceType> type;
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The URL's settings win over the properties. A property that is empty, or is no setting, is the tool's own. */
    public ConnectionUrl(String url, Properties properties) {
        String rest = url.substring(PREFIX.length());
        Matcher word = TYPE.matcher(rest);
        type = word.lookingAt() ? Optional.of(sourceType(word.group(1))) : Optional.empty();
        readPairs(type.isPresent() ? rest.substring(word.end()) : rest);
        List<String> known = names();
        for (String name : properties.stringPropertyNames()) {
            String value = properties.getProperty(name, "");
            if (Names.match(name, known).isPresent() && !value.isEmpty()) {
                values.putIfAbsent(name, value);
            }
        }
    }

    public static boolean accepts(String url) {
        return url.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** The URL for a configuration file. */
    public static String of(Path file) {
        return PREFIX + "config='" + file.toString().replace("'", "''") + "'";
    }

    private static SourceType sourceType(String name) {
        List<String> names = Registry.SOURCES.stream().map(SourceType::name).toList();
        return Names.match(name, names)
                .map(found -> Registry.SOURCES.get(names.indexOf(found)))
                .orElseThrow(() -> mistake(
                        "There is no source type " + name + ". The types are " + String.join(", ", names) + "."));
    }

    private void readPairs(String text) {
        String previous = "";
        int position = 0;
        while (!text.substring(position).matches("[\\s;]*")) {
            Matcher name = NAME.matcher(text).region(position, text.length());
            // What follows a secret may be the rest of it, so it is named only if it is close to a setting's name.
            if (!name.lookingAt()
                    || (SECRET_NAME.matcher(previous).matches()
                            && Names.suggestion(name.group(1), names()).isEmpty())) {
                throw mistake(
                        previous.isEmpty()
                                ? "The URL must be " + PREFIX + "TYPE:name=value;name=value or " + PREFIX
                                        + "config=FILE."
                                : "What follows " + previous
                                        + " in the URL is not a setting. Put quotes around a value that holds a semicolon.");
            }
            previous = name.group(1);
            Matcher quoted = QUOTED.matcher(text).region(name.end(), text.length());
            Matcher plain = PLAIN.matcher(text).region(name.end(), text.length());
            String value;
            if (quoted.lookingAt()) {
                value = quoted.group(1) != null
                        ? quoted.group(1).replace("''", "'")
                        : quoted.group(2).replace("\"\"", "\"");
                position = quoted.end();
            } else if (plain.lookingAt()) {
                value = plain.group(1).strip();
                position = plain.end();
            } else {
                throw mistake("The quotes around " + previous
                        + " in the URL do not match. Double a quote that is part of the value.");
            }
            if (values.put(previous, value) != null) {
                throw mistake(previous + " is given twice in the URL.");
            }
        }
    }

    /** The settings that this form of URL takes. */
    public List<Setting<?>> settings() {
        List<Setting<?>> settings = new ArrayList<>(type.map(found -> Registry.withCommon(found.settings()))
                .orElse(List.of(CONFIG, Pushdown.SETTING, TIMEOUT)));
        settings.add(WAREHOUSE);
        settings.addAll(StatementLimits.SETTINGS);
        return settings;
    }

    /** Whether the URL names neither a type nor a file yet. */
    public boolean isBare() {
        return type.isEmpty() && value(CONFIG).isEmpty();
    }

    private List<String> names() {
        return settings().stream().map(Setting::name).toList();
    }

    /** What was given for a setting. It may be a secret. */
    public Optional<String> value(Setting<?> setting) {
        return Optional.ofNullable(values.get(setting.name()));
    }

    /** The URL with no setting that could be a secret. */
    public String redacted() {
        return PREFIX
                + type.map(found -> found.name() + ":")
                        .orElseGet(() -> "config=" + values.getOrDefault(CONFIG.name(), ""));
    }

    public Configuration load() {
        Path folder = Path.of("");
        Map<String, Written> written = new LinkedHashMap<>();
        values.forEach((name, value) -> written.put(name, new Written.Text(value, folder)));
        Set<String> mistakes = new LinkedHashSet<>();
        BiConsumer<String, String> note = (name, sentence) -> mistakes.add(sentence);
        Settings checked = Settings.parse(settings(), written, folder, note);
        if (!mistakes.isEmpty()) {
            throw mistake(String.join(" ", mistakes)
                    + (type.isEmpty()
                            ? " Beside config, a URL takes only "
                                    + String.join(", ", names().subList(1, names().size())) + "."
                            : ""));
        }
        if (type.isEmpty()) {
            return new ConfigFile(checked.get(CONFIG), written).read();
        }
        SourceType source = type.get();
        ConfiguredSource<WarehouseType> warehouse = Configuration.defaultWarehouse(written, folder, note);
        Stream.concat(Stream.of(WAREHOUSE), StatementLimits.SETTINGS.stream())
                .forEach(setting -> written.keySet().removeIf(setting.name()::equalsIgnoreCase));
        ConfiguredSource<SourceType> only =
                ConfiguredSource.parse(source.name(), source, source.settings(), written, folder, note);
        return new Configuration(List.of(only), List.of(warehouse), Map.of(), StatementLimits.of(checked));
    }

    private static SluiceException mistake(String message) {
        return new SluiceException(ErrorCode.CONFIGURATION, message);
    }
}
