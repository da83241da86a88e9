package dev.sluice.database.warehouse;

import dev.sluice.spi.Execution;
import dev.sluice.spi.config.Setting;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A prefix in a bucket, with a folder {@code _sluice_ID_files} for each load. */
public record StagingArea(Location location, Store store) {
    /** The prefix is empty or ends with a slash. */
    public record Location(String scheme, String bucket, String prefix) {
        public static Setting<Location> setting(String scheme, String description) {
            Pattern form = Pattern.compile(scheme + "://([a-z0-9._-]+)(?:/([^*\\p{Cc}]*?)/*)?");
            return Setting.of("staging", description, text -> {
                Matcher matcher = form.matcher(text);
                if (!matcher.matches()) {
                    throw new IllegalArgumentException("must have the form " + scheme + "://bucket/prefix");
                }
                String prefix = matcher.group(2);
                return new Location(scheme, matcher.group(1), prefix == null || prefix.isEmpty() ? "" : prefix + "/");
            });
        }

        public String url(String key) {
            return scheme + "://" + bucket + "/" + key;
        }
    }

    /** A setting for the address of a cloud service. */
    public static Setting<URI> endpointSetting(String name, String description) {
        return Setting.of(name, description, text -> {
            if (!text.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
                throw new IllegalArgumentException("must have the form https://host");
            }
            return URI.create(text);
        });
    }

    /** The location's bucket. Each call retries what is worth retrying. */
    public interface Store {
        void put(String key, StagedFile content, Execution execution);

        List<String> list(String prefix);

        /** Does nothing if there is no such object. */
        void delete(String key);
    }

    /** Returns the file's URL. */
    public String put(String load, String file, StagedFile content, Execution execution) {
        store.put(folder(load) + file, content, execution);
        return url(load, file);
    }

    public String url(String load, String file) {
        return location.url(folder(load) + file);
    }

    public Set<String> loads() {
        return Warehouse.loadsIn(store.list(location.prefix() + Warehouse.RESERVED).stream()
                .map(key -> key.substring(location.prefix().length())));
    }

    public void remove(String load) {
        store.list(folder(load)).forEach(store::delete);
    }

    private String folder(String load) {
        return location.prefix() + Warehouse.RESERVED + "_" + load + "_files/";
    }
}
