package dev.sluice.jdbc.pgcatalog;

import com.google.common.collect.Lists;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.jdbc.pgdialect.PgType;
import dev.sluice.planner.catalog.Catalog;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The functions that tell of the session and the server. */
record SessionFunctions(Library library, PgSettings settings, PgCatalog catalog) {
    private static final String ENCODING = "UTF8";

    void define() {
        library.define(
                "VERSION() text",
                a -> "PostgreSQL " + setting("server_version").orElse("15").replaceFirst(" .*", "") + " (Sluice)");
        name("CURRENT_DATABASE|CURRENT_CATALOG()", a -> Catalog.DATABASE);
        name("CURRENT_USER|SESSION_USER|CURRENT_ROLE|USER|GETPGUSERNAME()", a -> settings.user());
        name("CURRENT_SCHEMA()", a -> catalog.namedPath().stream().findFirst().orElse(null));
        library.define(
                "CURRENT_SCHEMAS(boolean) text[]",
                a -> Types.arrayOf(PgType.NAME.inner()),
                a -> a.truth(0, false) ? catalog.searchPath() : catalog.namedPath());
        name("PG_CLIENT_ENCODING|GETDATABASEENCODING()", a -> ENCODING);
        name("PG_ENCODING_TO_CHAR(integer)", a -> a.integer(0) == ServerTables.UTF8 ? ENCODING : "");
        library.define(
                "PG_CHAR_TO_ENCODING(text) integer",
                a -> a.text(0).matches("(?i)utf-?8|unicode") ? ServerTables.UTF8 : -1);
        library.define("PG_BACKEND_PID() integer", a -> settings.processId());
        library.define(
                "PG_POSTMASTER_START_TIME|PG_CONF_LOAD_TIME() timestamptz",
                a -> ProcessHandle.current().info().startInstant().orElse(null));
        library.define("PG_IS_IN_RECOVERY|PG_JIT_AVAILABLE() boolean", a -> false);
        library.define("PG_IS_OTHER_TEMP_SCHEMA(bigint) boolean", a -> false);
        library.define("PG_MY_TEMP_SCHEMA() bigint", a -> PgType.OID.inner(), a -> 0);
        library.define("INET_SERVER_ADDR|INET_CLIENT_ADDR() text", a -> null);
        library.define("INET_SERVER_PORT|INET_CLIENT_PORT() integer", a -> null);
        library.define("PG_ADVISORY_UNLOCK_ALL() text", a -> PgType.VOID.inner(), a -> "");
        library.define(
                "PG_SLEEP(double) text",
                a -> PgType.VOID.inner(),
                a -> {
                    a.execution().sleep(Duration.ofMillis((long) Math.ceil(a.real(0) * 1_000)), "pg_sleep");
                    return "";
                },
                Trait.VOLATILE);
        library.define(
                "PG_GET_KEYWORDS() setof text",
                a -> Types.arrayOf(Types.rowOf(
                        List.of("word", "catcode", "barelabel"),
                        List.of(Types.TEXT, PgType.CHAR.inner(), Types.BOOLEAN))),
                a -> Lists.transform(
                        ExportedRows.of("keywords"),
                        row -> List.of(
                                ExportedRows.text(row, "word"),
                                ExportedRows.text(row, "catcode"),
                                "t".equals(row.get("barelabel")))));
        defineSettings();
    }

    private void defineSettings() {
        library.define("CURRENT_SETTING(text, boolean?) text", a -> {
            Optional<String> value = setting(a.text(0));
            if (value.isEmpty() && !a.truth(1, false)) {
                throw new SluiceException(
                        ErrorCode.UNKNOWN_OBJECT,
                        "There is no setting " + a.text(0) + "."
                                + Names.suggestion(a.text(0), settings.all().keySet()));
            }
            return value.orElse(null);
        });
        library.define(
                "SET_CONFIG(text, text, boolean) text",
                a -> {
                    if (a.orNull(0) == null) {
                        throw new IllegalArgumentException("the setting's name is NULL");
                    }
                    settings.set(a.text(0), (String) a.orNull(1), Boolean.TRUE.equals(a.orNull(2)));
                    return setting(a.text(0)).orElse("");
                },
                Trait.VOLATILE,
                Trait.TAKES_NULL);
    }

    private Optional<String> setting(String name) {
        Map<String, String> all = settings.all();
        return Names.match(name, all.keySet()).map(all::get);
    }

    private void name(String signature, ScalarFunction.Body body) {
        library.define(signature + " text", a -> PgType.NAME.inner(), body);
    }
}
