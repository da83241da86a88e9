package dev.sluice.server.postgres.message;

/** Errors and warnings, which share a layout. */
public final class Notices {
    private Notices() {}

    /** The statement has failed, and the connection goes on. */
    public static void error(MessageBuffer out, PgError error) {
        out.begin('E');
        error.routine().ifPresent(name -> out.int8('R').string(name));
        write(out, "ERROR", error.state(), error.getMessage());
    }

    /** The connection is about to be closed. */
    public static void fatal(MessageBuffer out, PgError error) {
        write(out.begin('E'), "FATAL", error.state(), error.getMessage());
        out.flush();
    }

    public static void warning(MessageBuffer out, PgState state, String message) {
        write(out.begin('N'), "WARNING", state.code(), message);
    }

    private static void write(MessageBuffer out, String severity, String state, String message) {
        out.int8('S').string(severity).int8('V').string(severity);
        out.int8('C').string(state).int8('M').string(message).int8(0).end();
    }
}
