package dev.sluice.tests.tools;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds the Maven projects of src/test/projects away from the checkout. */
public final class OutsideProject {
    /** The local repository of the build that is running the tests. */
    public static final Path REPOSITORY = Path.of(System.getProperty("sluice.repository"));

    private OutsideProject() {}

    static ProcessBuilder maven(Path repository, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "-q",
                "-Dmaven.repo.local=" + repository));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** Copies a project into a folder, compiles it there, and gives its class path. */
    public static String build(String name, Path folder, Path repository, String... arguments) throws Exception {
        Path original = Path.of("src/test/projects", name);
        Path copy = folder.resolve(name);
        try (Stream<Path> files = Files.walk(original)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(original.relativize(file).toString()));
            }
        }
        ProcessBuilder maven =
                maven(repository, "compile", "dependency:build-classpath", "-Dmdep.outputFile=libraries");
        maven.command().addAll(List.of(arguments));
        Processes.succeed(copy, maven);
        return copy.resolve("target/classes") + File.pathSeparator + Files.readString(copy.resolve("libraries"));
    }

    /** A local repository that shares every download with the usual one, but has none of Sluice's own artifacts. */
    static Path scratchRepository(Path folder) throws IOException {
        linkAllBut("dev", REPOSITORY, folder);
        linkAllBut("sluice", REPOSITORY.resolve("dev"), folder.resolve("dev"));
        return folder;
    }

    private static void linkAllBut(String name, Path from, Path to) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> children = Files.list(from)) {
            for (Path child : children.filter(path -> !path.endsWith(name)).toList()) {
                Files.createSymbolicLink(to.resolve(child.getFileName()), child);
            }
        }
    }
}
