package dev.sluice.cli;

import dev.sluice.jdbc.session.Session;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.text.Names;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "login", description = "Signs in to a source once, and saves the tokens for later connections.")
final class LoginCommand extends ConnectedCommand implements Prompt {
    @Parameters(arity = "0..1", paramLabel = "SOURCE", description = "The source. Default: the first.")
    private @Nullable String name;

    @Option(names = "--no-browser", description = "Only prints the address of the sign-in page.")
    private boolean noBrowser;

    @Override
    public Integer call() throws SQLException, IOException {
        try (StatementRunner runner = open()) {
            Session session = runner.session();
            String chosen = Objects.requireNonNullElse(name, session.defaultSchema());
            Source source = session.source(chosen);
            try {
                console().say(source.login(this, session.newExecution(console()::say)));
            } catch (SluiceException e) {
                throw e.in(chosen);
            }
        }
        return ExitCode.OK;
    }

    @Override
    public void visit(URI page) {
        console().say("Sign in on this page:\n" + page);
        if (noBrowser || !console().terminal()) {
            return;
        }
        try {
            new ProcessBuilder(opener(page.toString()))
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            console().say("No browser could be started, so open it yourself.");
        }
    }

    /** None of these passes the address through a shell. */
    private static List<String> opener(String address) {
        String system = Names.fold(System.getProperty("os.name"));
        return system.startsWith("windows")
                ? List.of("rundll32", "url.dll,FileProtocolHandler", address)
                : List.of(system.startsWith("mac") ? "open" : "xdg-open", address);
    }

    @Override
    public Optional<String> ask(String question) {
        console().say(question);
        return console().readLine();
    }
}
