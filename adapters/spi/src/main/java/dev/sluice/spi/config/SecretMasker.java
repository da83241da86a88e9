package dev.sluice.spi.config;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hides secrets in text that leaves Sluice: errors, warnings, plans, logs and system tables. Each {@link Settings} has
 * one, to which sign-in adds the tokens that it is given, and a connection's {@linkplain #include includes} them all.
 * Safe for many threads.
 *
 * <p>A secret is found in any letter case, escaped as {@link UnescapedText} describes, in Base64 or hexadecimal, and in
 * part.
 */
public final class SecretMasker {
    /** A shorter secret could be part of any word or address. */
    public static final int DISTINCTIVE_LENGTH = 8;

    /** In Sluice's own sentences, masking a shorter secret would garble an ordinary word, and so give it away. */
    private static final int SHORTEST_MASKED = 6;

    private static final int MAX_SIGNATURES = 256;

    /** A parameter of a URL, a JDBC URL included, whose name says that it holds a secret; or the password before @. */
    private static final Pattern SECRET_PARAMETER = Pattern.compile(
            "(?i)(?:[?&;] ?(?:[\\w.-]{0,30}(?:(?:api|access|account|private|subscription|encryption)[_-]?key|secret"
                    + "|password|pwd|signature|credential)|[\\w.-]{0,30}(?:access|refresh|auth|api|private|security"
                    + "|session|bearer|motherduck)[_-]?token|(?:id[_-]?)?token|sig|appid)=)([^&;#\\s]+)"
                    + "|://[^/:@\\s]{0,100}:([^/@\\s]+)@");

    private final Map<String, SecretForms> secrets = new ConcurrentHashMap<>();
    private final List<SecretMasker> included = new CopyOnWriteArrayList<>();

    /** The latest values from requests' Authorization and Cookie headers, oldest first. */
    private final Set<String> signatures = new LinkedHashSet<>();

    /** Masks a secret from now on. A service may echo just the token out of "name=token", so long parts count too. */
    public void add(String secret) {
        String whole = secret.strip();
        if (!whole.isEmpty() && secrets.putIfAbsent(whole, new SecretForms(whole)) == null) {
            Stream.of(whole.split("[\\s;=|:]+"))
                    .filter(part -> part.length() >= DISTINCTIVE_LENGTH)
                    .forEach(part -> secrets.computeIfAbsent(part, SecretForms::new));
        }
    }

    /** Masks the secret parameters of a setting that is not itself a secret, such as a database's URL. */
    void addParametersOf(String setting) {
        SECRET_PARAMETER.matcher(setting).results().forEach(found -> {
            String rest = setting.substring(found.start(valueGroup(found)));
            // Between semicolons, as in a JDBC URL, a value is not encoded and may hold anything else.
            String value = found.group().startsWith(";") ? rest.split(";", 2)[0] : found.group(valueGroup(found));
            UnescapedText.readings(value).forEach(reading -> add(reading.text()));
        });
    }

    /** Masks a value in {@link #maskEcho} for as long as it is recent. A signature or a cookie can change each time. */
    public void addSignature(String value) {
        synchronized (signatures) {
            signatures.remove(value);
            signatures.add(value);
            if (signatures.size() > MAX_SIGNATURES) {
                signatures.remove(signatures.iterator().next());
            }
        }
    }

    /** Masks whatever another masker does, now or later. */
    public void include(SecretMasker other) {
        included.add(other);
    }

    /** Masks any text. */
    public String mask(String text) {
        return mask(text, known(SHORTEST_MASKED));
    }

    /** Masks an address. A short password that happens to be part of it would be given away by masking it. */
    public String maskAddress(String address) {
        return mask(address, known(DISTINCTIVE_LENGTH));
    }

    /** Masks a service's own words, where even a short secret is hidden if it stands alone. Do this before cutting them. */
    public String maskEcho(String text) {
        List<String> recent;
        synchronized (signatures) {
            recent = List.copyOf(signatures);
        }
        return mask(text, Stream.concat(known(1), recent.stream().map(SecretForms::new)));
    }

    /** Whether this value is a secret, or holds one that could not be there by chance. */
    public boolean holdsSecret(String value) {
        return !maskAddress(value).equals(value)
                || UnescapedText.readings(value).stream().anyMatch(reading -> secrets.containsKey(reading.text()));
    }

    private Stream<SecretForms> known(int shortest) {
        return Stream.concat(
                secrets.values().stream().filter(secret -> secret.length() >= shortest),
                included.stream().flatMap(other -> other.known(shortest)));
    }

    /** Marks every place first, so that two secrets which overlap both vanish whole. */
    private static String mask(String text, Stream<SecretForms> secrets) {
        BitSet hidden = new BitSet();
        List<UnescapedText> readings = UnescapedText.readings(text);
        secrets.forEach(secret -> readings.forEach(reading -> secret.mark(reading, hidden)));
        SECRET_PARAMETER
                .matcher(text)
                .results()
                .forEach(found -> hidden.set(found.start(valueGroup(found)), found.end(valueGroup(found))));
        StringBuilder masked = new StringBuilder();
        int shownFrom = 0;
        for (int from; (from = hidden.nextSetBit(shownFrom)) >= 0; shownFrom = hidden.nextClearBit(from)) {
            masked.append(text, shownFrom, from).append(Secret.MASK);
        }
        return masked.append(text, shownFrom, text.length()).toString();
    }

    private static int valueGroup(MatchResult parameter) {
        return parameter.group(1) == null ? 2 : 1;
    }
}
