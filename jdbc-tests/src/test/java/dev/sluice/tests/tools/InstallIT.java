package dev.sluice.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.jdbc.SluiceVersion;
import dev.sluice.tests.Cli;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new user's way in, from the last commit: clone, run, install, and depend on it. */
@Tag("outside")
class InstallIT {
    @TempDir
    Path folder;

    @Test
    void aCloneRunsAndInstallsArtifactsThatAnotherProjectCanUse() throws Exception {
        assumeTrue(Files.exists(Cli.ROOT.resolve(".git")), "This is not a git checkout.");
        Path clone = folder.resolve("a clone");
        Processes.succeed(folder, new ProcessBuilder("git", "clone", "-q", "file://" + Cli.ROOT, clone.toString()));
        assertThat(Processes.succeed(
                                folder,
                                new ProcessBuilder(clone.resolve("sluice").toString(), "demo"))
                        .out())
                .contains("Loaded ");

        Path repository = OutsideProject.scratchRepository(folder.resolve("repository"));
        Processes.succeed(clone, OutsideProject.maven(repository, "-Dquick", "-Dmaven.test.skip", "install"));
        String version = SluiceVersion.CURRENT.text();
        for (String module : new String[] {"sluice-spi", "sluice-jdbc", "sluice-cli"}) {
            for (String ending : new String[] {".pom", ".jar", "-sources.jar", "-javadoc.jar"}) {
                assertThat(repository.resolve(Path.of("dev/sluice", module, version, module + "-" + version + ending)))
                        .isNotEmptyFile();
            }
        }

        String classPath = OutsideProject.build("user", folder, repository, "-Dsluice.version=" + version);
        assertThat(classPath).doesNotContain(clone.toString(), Cli.ROOT.toString());
        try (ODataTestService service = Office.start()) {
            String url = "jdbc:sluice:config=" + Office.configure(folder, service, "");
            assertThat(Processes.succeed(folder, Jar.java(Jar.THIS_JDK, "-cp", classPath, "NightlyCopy", url))
                            .out())
                    .isEqualToIgnoringNewLines("1000 orders, worth 499750.00");
        }
    }
}
