package dev.sluice.odata.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.SluiceException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the key in an entity's id: {@code Orders(7)}, {@code Lines(Order=7,Item='a')}, {@code Orders/7} or just {@code 7}. */
public final class EntityIds {
    private static final Pattern KEY_PART =
            Pattern.compile("\\G(?:([\\w/]++)=)?(?:[\\w.]*+'((?:[^']++|'')*+)'|([^,']++))(?:,|$)");

    private EntityIds() {}

    /** The key's values, or empty if the id is in no form that shows them. */
    public static Optional<List<Object>> key(String id, ODataResource set) {
        List<EntityField> key = set.shape().key();
        try {
            Map<String, String> texts = texts(id, set.name());
            List<Object> values = new ArrayList<>();
            for (EntityField field : key) {
                String text = texts.getOrDefault(field.property(), key.size() == 1 ? texts.get("") : null);
                Object value = text == null ? null : EdmValues.parse(field, text);
                if (value == null) {
                    return Optional.empty();
                }
                values.add(value);
            }
            return Optional.of(values);
        } catch (SluiceException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The text of each value by its property's name, which is empty if the id gives none. */
    private static Map<String, String> texts(String id, String set) {
        if (id.matches("[^:/(]+")) {
            return Map.of("", id);
        }
        Matcher address = Pattern.compile("(?:^|/)" + Pattern.quote(set) + "(?:\\((.+)\\)|/([^/]+))$", Pattern.DOTALL)
                .matcher(URLDecoder.decode(id.replace("+", "%2B"), UTF_8));
        if (!address.find()) {
            return Map.of();
        }
        if (address.group(1) == null) {
            return Map.of("", address.group(2));
        }
        Map<String, String> texts = new HashMap<>();
        KEY_PART.matcher(address.group(1))
                .results()
                .forEach(part -> texts.put(
                        Objects.requireNonNullElse(part.group(1), ""),
                        part.group(2) == null ? part.group(3) : part.group(2).replace("''", "'")));
        return texts;
    }
}
