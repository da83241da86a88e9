package dev.sluice.cli.openapi;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;

/** The folder that a document is in, on disk or on a server. Nothing outside it is read. */
public interface DocumentFolder {
    /** The most bytes in one file. */
    int MAX_BYTES = 64 << 20;

    /**
     * A file's text.
     *
     * @param address the base for its references, which after a redirect is not the address that was asked for
     * @param name for messages
     */
    record DocumentFile(String address, String name, String text) {}

    /** The document that the user named. */
    DocumentFile document();

    /**
     * The address of the file that a reference names.
     *
     * @param from the address of the file that holds the reference
     * @param reference without its fragment, and still percent-encoded
     * @throws SluiceException with the reason, if it is outside the folder
     */
    String locate(String from, String reference);

    /** Reads a file whose address {@link #locate} gave. */
    DocumentFile read(String address);

    /** The refusal of a reference that leaves the folder. */
    static SluiceException outside() {
        return new SluiceException(ErrorCode.CONFIGURATION, "It leads out of the document's folder.");
    }
}
