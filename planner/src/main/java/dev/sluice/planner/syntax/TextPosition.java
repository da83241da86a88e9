package dev.sluice.planner.syntax;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.function.Supplier;

/** A place in a statement's text. */
public record TextPosition(String sql, int offset) {
    public SluiceException error(ErrorCode code, String message) {
        return locate(new SluiceException(code, message));
    }

    public SluiceException invalid(String message) {
        return error(ErrorCode.INVALID_QUERY, message);
    }

    /** Runs a step whose failures do not say where they are, and puts this place first in them. */
    public <T> T locating(Supplier<T> step) {
        try {
            return step.get();
        } catch (SluiceException e) {
            throw locate(e);
        }
    }

    private SluiceException locate(SluiceException error) {
        String[] lines = sql.substring(0, offset).split("\r\n?|\n", -1);
        return error.in("Line " + lines.length + ", column " + (lines[lines.length - 1].length() + 1));
    }
}
