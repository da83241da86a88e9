package dev.sluice.spi.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.Function;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Turns a file that a user wrote into text. The most that it takes is 8 MiB, unless the caller says otherwise. */
public final class TextFiles {
    public static final int MAX_BYTES = 8 << 20;

    private TextFiles() {}

    /** The file's text, without a byte-order mark. It is UTF-8, unless such a mark says that it is UTF-16. */
    public static String read(Path file) {
        return read(file, MAX_BYTES);
    }

    public static String read(Path file, int maxBytes) {
        return read(file, maxBytes, UnicodeReader::new);
    }

    /** Every character of a UTF-8 file, for writing it back with a change. */
    public static String readVerbatim(Path file) {
        return read(file, MAX_BYTES, bytes -> new InputStreamReader(bytes, UTF_8.newDecoder()));
    }

    /** Text in this encoding, unless a byte-order mark names another. Bytes that are not such text fail the read. */
    public static Reader reader(InputStream in, Charset encoding) throws IOException {
        InputStream bytes = new BufferedInputStream(in);
        bytes.mark(3);
        boolean marked = HexFormat.of().formatHex(bytes.readNBytes(3)).matches("efbbbf|(fffe|feff).*");
        bytes.reset();
        return marked ? new UnicodeReader(bytes) : new InputStreamReader(bytes, encoding.newDecoder());
    }

    private static String read(Path file, int maxBytes, Function<InputStream, Reader> decoder) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new SluiceException(
                        ErrorCode.LIMIT_EXCEEDED, file + " is larger than " + (maxBytes >> 20) + " MiB.");
            }
            StringWriter text = new StringWriter();
            decoder.apply(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (NoSuchFileException e) {
            throw new SluiceException(ErrorCode.CONFIGURATION, "There is no file " + file + ".", e);
        } catch (CharacterCodingException e) {
            throw new SluiceException(ErrorCode.CONFIGURATION, file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.IO, "Cannot read " + file + ": " + e, e);
        }
    }
}
