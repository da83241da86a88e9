package dev.sluice.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command of {@code sluice}, at any depth. Picocli makes it and fills in its fields. */
@SuppressWarnings("NullAway.Init")
public abstract class SluiceCommand {
    @Spec
    private CommandSpec spec;

    protected final Console console() {
        return ((Main) spec.root().userObject()).console;
    }
}
