package dev.sluice.rest.profile;

import dev.sluice.spi.yaml.YamlNode;
import java.nio.charset.Charset;
import java.util.Optional;

/**
 * What a profile says of how a reply is written. Whatever it leaves out follows from the reply.
 *
 * @param delimiter between the fields of CSV
 * @param encoding of CSV or XML
 */
public record ReplyFormat(Optional<Syntax> syntax, Optional<Character> delimiter, Optional<Charset> encoding) {
    static final ReplyFormat UNSTATED = new ReplyFormat(Optional.empty(), Optional.empty(), Optional.empty());

    public enum Syntax {
        JSON,
        CSV,
        XML
    }

    static ReplyFormat read(YamlNode endpoint) {
        return new ReplyFormat(
                ProfileWords.read(endpoint.get("format"), Syntax.values()),
                endpoint.get("delimiter").parse(ReplyFormat::delimiter),
                endpoint.get("encoding").parse(ReplyFormat::encoding));
    }

    private static char delimiter(String text) {
        if (!text.matches("tab|[^\"\\r\\n]") || (text.length() == 2)) {
            throw new IllegalArgumentException("must be one character other than a quote, or tab");
        }
        return text.equals("tab") ? '\t' : text.charAt(0);
    }

    private static Charset encoding(String text) {
        try {
            return Charset.forName(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("must be an encoding, such as UTF-8 or windows-1252", e);
        }
    }
}
