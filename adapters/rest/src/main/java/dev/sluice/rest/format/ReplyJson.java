package dev.sluice.rest.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.sluice.http.Json;
import dev.sluice.http.Reply;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.ReplyFormat;
import dev.sluice.rest.profile.ReplyFormat.Syntax;
import dev.sluice.rest.reply.ChunkedInput;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.TextFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import okhttp3.Headers;
import okhttp3.MediaType;
import org.jspecify.annotations.Nullable;

/** Gives a reply's body as JSON, whatever its format. */
public final class ReplyJson {
    private static final int OPENING_BYTES = 200;
    private static final Pattern XML_ENCODING = Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*['\"]([A-Za-z][\\w.-]*)");
    private static final Pattern NUMBER =
            Pattern.compile("0|-?([1-9]\\d{0,99}|(0|[1-9]\\d{0,99})\\.\\d{1,99}|\\d(\\.\\d{1,99})?[eE][+-]\\d{1,3})");

    /** Writes a document of another format as JSON. */
    interface Transcoder {
        /** Writes about one record, and says whether there is more. */
        boolean writeNext(JsonGenerator json) throws IOException;
    }

    private ReplyJson() {}

    /** Reads the first bytes of the body, and the rest as the result is read. */
    public static InputStream of(Endpoint endpoint, Headers headers, InputStream body) throws IOException {
        ReplyFormat format = endpoint.reply().format();
        Optional<MediaType> type =
                Optional.ofNullable(headers.get("Content-Type")).map(MediaType::parse);
        Syntax syntax = format.syntax()
                .orElseGet(() -> syntaxOf(type.map(MediaType::subtype).orElse("")));
        if (syntax == Syntax.JSON) {
            return body;
        }
        InputStream bytes = new BufferedInputStream(body);
        bytes.mark(OPENING_BYTES);
        byte[] first = bytes.readNBytes(OPENING_BYTES);
        bytes.reset();
        String opening = Reply.text(first).stripLeading();
        // Some APIs mislabel their JSON, and many send their errors as JSON whatever was asked for.
        if (opening.matches("(?s)\\{.*|\\[\\s*[\\[\\]{\"\\d].*")) {
            return bytes;
        }
        if (first.length == 0 && !endpoint.reply().allowMissing()) {
            throw malformed("The reply is empty, which is not " + syntax
                    + ". If that means no rows, give the endpoint allowMissingRows: true.");
        }
        if (first.length == 0) {
            return new ByteArrayInputStream("null".getBytes(UTF_8));
        }
        Charset encoding = format.encoding()
                .or(() -> type.map(MediaType::charset))
                .or(() -> XML_ENCODING
                        .matcher(opening)
                        .results()
                        .map(found -> found.group(1))
                        .filter(Charset::isSupported)
                        .map(Charset::forName)
                        .findFirst())
                .orElse(UTF_8);
        Metered metered = new Metered(bytes);
        Reader text = TextFiles.reader(metered, encoding);
        return transcode(
                syntax,
                encoding,
                metered,
                syntax == Syntax.CSV ? new CsvTranscoder(text, endpoint) : new XmlTranscoder(text, endpoint.reply()));
    }

    private static Syntax syntaxOf(String subtype) {
        if (subtype.matches("(x-)?(csv|tsv|(comma|tab)-separated-values)")) {
            return Syntax.CSV;
        }
        return subtype.matches("(.*\\+)?xml") ? Syntax.XML : Syntax.JSON;
    }

    private static InputStream transcode(Syntax syntax, Charset encoding, Metered input, Transcoder transcoder)
            throws IOException {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        JsonGenerator json = Json.FACTORY.createGenerator(chunk);
        return new ChunkedInput(() -> {
            if (json.isClosed()) {
                return null;
            }
            input.sinceRecord = 0;
            try {
                if (transcoder.writeNext(json)) {
                    json.flush();
                } else {
                    input.transferTo(OutputStream.nullOutputStream());
                    json.close();
                }
            } catch (IOException | IllegalStateException e) {
                throw explain(e, input, syntax, encoding);
            }
            byte[] bytes = chunk.toByteArray();
            chunk.reset();
            return bytes;
        });
    }

    /** Parsers wrap what their input throws. That is thrown as it was, so that a cut reply is asked for again. */
    private static IOException explain(Exception failure, Metered input, Syntax syntax, Charset encoding) {
        if (input.failure != null) {
            return input.failure;
        }
        for (Throwable cause = failure; cause != null; cause = causeOf(cause)) {
            if (cause instanceof CharacterCodingException) {
                throw malformed("The reply is not " + encoding
                        + " text. Give the endpoint its encoding, such as windows-1252.");
            }
        }
        if (failure instanceof StreamConstraintsException limit) {
            return limit;
        }
        String words = failure instanceof JsonProcessingException json
                ? json.getOriginalMessage()
                : String.valueOf(failure.getMessage());
        throw malformed("The reply is not well-formed " + syntax + ": " + words);
    }

    static @Nullable Throwable causeOf(Throwable failure) {
        return failure instanceof XMLStreamException xml && xml.getNestedException() != null
                ? xml.getNestedException()
                : failure.getCause();
    }

    static SluiceException malformed(String message) {
        return new SluiceException(ErrorCode.BAD_REPLY, message);
    }

    /** Writes text as a number or a flag if JSON writes that in just the same way, so that a text column loses nothing. */
    static void writeValue(JsonGenerator json, String text) throws IOException {
        if (text.isBlank()) {
            json.writeNull();
        } else if (text.equals("true") || text.equals("false")) {
            json.writeBoolean(text.equals("true"));
        } else if (text.charAt(0) <= '9' && NUMBER.matcher(text).matches()) {
            json.writeNumber(text);
        } else {
            json.writeString(text);
        }
    }

    /** Holds one record to the size that a JSON value may have, and keeps any failure of the body. */
    private static final class Metered extends FilterInputStream {
        long sinceRecord;

        @Nullable
        IOException failure;

        Metered(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int most) throws IOException {
            try {
                int count = in.read(buffer, offset, most);
                sinceRecord += count;
                Json.FACTORY.streamReadConstraints().validateStringLength((int) sinceRecord);
                return count;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        @Override
        public void close() {
            // The reply's owner closes it.
        }
    }
}
