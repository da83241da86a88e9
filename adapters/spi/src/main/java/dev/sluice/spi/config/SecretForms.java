package dev.sluice.spi.config;

import static dev.sluice.spi.config.SecretMasker.DISTINCTIVE_LENGTH;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One secret, in the forms in which it may come back. */
final class SecretForms {
    /** A service may cut a long secret short, so any stretch of it that is this long is hidden too. */
    private static final int LONG_STRETCH = 2 * DISTINCTIVE_LENGTH;

    private final String secret;
    private final String folded;

    /** Whether it could be part of an ordinary word, as the password postgres is of PostgreSQL. */
    private final boolean wordLike;

    private final Set<String> foldedForms = new HashSet<>();

    SecretForms(String secret) {
        this.secret = secret;
        this.folded = UnescapedText.fold(secret);
        this.wordLike = secret.length() < DISTINCTIVE_LENGTH
                || (secret.length() < LONG_STRETCH && secret.matches("[A-Za-z][a-z]*"));
        byte[] bytes = secret.getBytes(UTF_8);
        Stream.concat(
                        Stream.of(
                                secret,
                                secret.replace(' ', '+'),
                                secret.replace('+', ' '),
                                new String(bytes, ISO_8859_1),
                                HexFormat.of().formatHex(bytes)),
                        IntStream.range(0, 3)
                                .mapToObj(offset -> base64(bytes, offset))
                                .flatMap(text ->
                                        Stream.of(text, text.replace('+', '-').replace('/', '_'))))
                .filter(form -> form.length() >= DISTINCTIVE_LENGTH && !(wordLike && form.equals(secret)))
                .forEach(form -> foldedForms.add(UnescapedText.fold(form)));
    }

    /** The Base64 characters that depend on these bytes alone, when they follow that many others in a longer value. */
    private static String base64(byte[] bytes, int offset) {
        byte[] shifted = new byte[offset + bytes.length];
        System.arraycopy(bytes, 0, shifted, offset, bytes.length);
        int from = (offset * 4 + 2) / 3;
        return Base64.getEncoder().encodeToString(shifted).substring(from, Math.max(from, shifted.length * 4 / 3));
    }

    int length() {
        return secret.length();
    }

    /** Sets the bit of each character of the original text that belongs to this secret. */
    void mark(UnescapedText reading, BitSet hidden) {
        for (String form : foldedForms) {
            for (int at = -form.length(); (at = reading.folded().indexOf(form, at + form.length())) >= 0; ) {
                reading.mark(at, at + form.length(), hidden);
            }
        }
        if (wordLike) {
            markWord(reading, hidden);
        } else if (secret.length() > LONG_STRETCH) {
            markStretches(reading, hidden);
        }
    }

    /** Marks a secret that looks like a word. It counts only as it was written, and not inside a longer word. */
    private void markWord(UnescapedText reading, BitSet hidden) {
        String text = reading.text();
        for (int at = -1; (at = text.indexOf(secret, at + 1)) >= 0; ) {
            int end = at + secret.length();
            if ((at == 0 || !Character.isLetterOrDigit(text.charAt(at - 1)))
                    && (end == text.length() || !Character.isLetterOrDigit(text.charAt(end)))) {
                reading.mark(at, end, hidden);
            }
        }
    }

    /** Every long stretch holds a whole half-length piece of the secret, from which it is followed both ways. */
    private void markStretches(UnescapedText reading, BitSet hidden) {
        String text = reading.folded();
        for (int start = 0; start + DISTINCTIVE_LENGTH <= folded.length(); start += DISTINCTIVE_LENGTH) {
            String piece = folded.substring(start, start + DISTINCTIVE_LENGTH);
            for (int to = 0, at; (at = text.indexOf(piece, to)) >= 0; ) {
                int shift = start - at;
                int from = at;
                while (folded.regionMatches(from - 1 + shift, text, from - 1, 1)) {
                    from--;
                }
                to = at;
                while (folded.regionMatches(to + shift, text, to, 1)) {
                    to++;
                }
                if (to - from >= LONG_STRETCH) {
                    reading.mark(from, to, hidden);
                }
            }
        }
    }
}
