package dev.sluice.tests.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Sql;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MariaDB's driver under a URL that no module knows, as any driver with such habits would be met. */
@Tag("outside")
class GenericDriverIT {
    /** Takes {@code jdbc:other:} for {@code jdbc:mariadb:}. */
    public static final class OtherDriver implements Driver {
        private final Driver real = new org.mariadb.jdbc.Driver();

        @Override
        public Connection connect(String url, Properties info) throws SQLException {
            return real.connect(url.replace("jdbc:other:", "jdbc:mariadb:"), info);
        }

        @Override
        public boolean acceptsURL(String url) {
            return url.startsWith("jdbc:other:");
        }

        @Override
        public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) throws SQLException {
            return real.getPropertyInfo(url, info);
        }

        @Override
        public int getMajorVersion() {
            return real.getMajorVersion();
        }

        @Override
        public int getMinorVersion() {
            return real.getMinorVersion();
        }

        @Override
        public boolean jdbcCompliant() {
            return false;
        }

        @Override
        public Logger getParentLogger() {
            return Logger.getGlobal();
        }
    }

    @Test
    void noValueIsSilentlyReinterpretedAndOtherDatabasesCanBeNamed(@TempDir Path folder) throws Exception {
        String other = MariaDbServer.get()
                .create("mariadb", "CREATE TABLE there AS SELECT 5 AS n")
                .get("url")
                .replaceFirst(".*/", "");
        Map<String, String> settings = MariaDbServer.get()
                .create(
                        "mariadb",
                        "CREATE TABLE t (yes TINYINT(1), flag TINYINT(1), dt DATETIME, tm TIME, zero DATE, part DATE)",
                        "INSERT INTO t VALUES (1, 9, '2026-03-08 02:30:00', '30:15:00', '0000-00-00', '2020-00-00')");
        Files.copy(Path.of(settings.get("driverJar")), folder.resolve("real.jar"));
        String entry = OtherDriver.class.getName().replace('.', '/') + ".class";
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("other.jar")));
                InputStream code = OtherDriver.class.getResourceAsStream("/" + entry)) {
            jar.putNextEntry(new ZipEntry(entry));
            code.transferTo(jar);
        }
        try (Connection sluice = Sources.connect(
                folder,
                settings,
                "url=" + settings.get("url").replace("mariadb", "other"),
                "driverJar=" + folder,
                "driverClass=" + OtherDriver.class.getName())) {
            assertThat(Sql.rows(sluice, "SELECT yes, n FROM t, db." + other + ".there"))
                    .containsExactly("true|5");
            assertThat(Sql.rows(sluice, "SELECT dt FROM t")).containsExactly("2026-03-08 02:30:00");
            for (String column : List.of("flag", "tm", "zero", "part")) {
                assertThatThrownBy(() -> Sql.rows(sluice, "SELECT " + column + " FROM t"))
                        .hasMessageContaining("column " + column)
                        .extracting("SQLState")
                        .isEqualTo("22018");
            }
        }
    }
}
