package dev.sluice.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

public final class Processes {
    private Processes() {}

    /** Runs a program in a folder, which keeps its output. It must end by itself, with status 0. */
    public static Cli succeed(Path folder, ProcessBuilder program) throws IOException, InterruptedException {
        Path out = Files.createTempFile(folder, "process", ".out");
        Path err = Files.createTempFile(folder, "process", ".err");
        Process process = program.directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        process.getOutputStream().close();
        if (!process.waitFor(15, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        Cli outcome = new Cli(process.waitFor(), Files.readString(out), Files.readString(err));
        assertThat(outcome.status())
                .withFailMessage("%s failed:%n%s%s", program.command().get(0), outcome.out(), outcome.err())
                .isZero();
        return outcome;
    }
}
