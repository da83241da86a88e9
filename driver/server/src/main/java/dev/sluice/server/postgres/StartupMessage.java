package dev.sluice.server.postgres;

import com.google.common.base.Strings;
import dev.sluice.server.postgres.message.MessageBody;
import dev.sluice.server.postgres.message.PgState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who a client says it is, and what it asks for before it signs in.
 *
 * @param settings by name, with those in {@code options} first
 * @param extensions the options of later protocols that it asked for, none of which is known here
 */
record StartupMessage(String user, String database, Map<String, String> settings, List<String> extensions) {
    private static final Pattern ARGUMENT = Pattern.compile("(?:[^\\s\\\\]|\\\\.)++", Pattern.DOTALL);

    static StartupMessage read(MessageBody body) {
        Map<String, String> given = new LinkedHashMap<>();
        for (String name = body.string(); !name.isEmpty(); name = body.string()) {
            given.put(name, body.string());
        }
        body.end();
        String user = Strings.nullToEmpty(given.remove("user"));
        if (user.isEmpty()) {
            throw PgState.INVALID_AUTHORIZATION_SPECIFICATION.error("The client gave no user name. Any will do.");
        }
        String database = Strings.nullToEmpty(given.remove("database"));
        String replication = given.remove("replication");
        if (replication != null && !Set.of("false", "off", "no", "0").contains(replication)) {
            throw PgState.FEATURE_NOT_SUPPORTED.error("Sluice has no replication connections.");
        }
        List<String> extensions =
                given.keySet().stream().filter(name -> name.startsWith("_pq_.")).toList();
        extensions.forEach(given::remove);
        Map<String, String> settings = options(Strings.nullToEmpty(given.remove("options")));
        settings.putAll(given);
        return new StartupMessage(user, database.isEmpty() ? user : database, settings, extensions);
    }

    /** Reads {@code -c name=value} and {@code --name=value}, in which a backslash escapes a space. */
    private static Map<String, String> options(String text) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (Matcher found = ARGUMENT.matcher(text); found.find(); ) {
            String setting = found.group().replaceAll("\\\\(.)", "$1").replaceFirst("^-[-c]", "");
            int equals = setting.indexOf('=');
            if (equals > 0) {
                settings.put(setting.substring(0, equals).replace('-', '_'), setting.substring(equals + 1));
            } else if (!setting.isEmpty()) {
                throw PgState.SYNTAX_ERROR.error("The option " + found.group() + " is not -c name=value.");
            }
        }
        return settings;
    }
}
