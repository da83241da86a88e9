package dev.sluice.tests.odata.whole;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Keys as real services have them. Each is a list of texts, one for each part, made from a row's number. */
enum KeyKind {
    RANDOM_GUIDS("Edm.Guid"),
    /** As SQL Server's NEWSEQUENTIALID makes them on three machines: a counter in front, and the machine at the end. */
    SEQUENTIAL_GUIDS("Edm.Guid"),
    NUMBERED_TEXT("Edm.String"),
    /** In both cases, with accents, quotes, plus signs and trailing spaces. */
    WORDS("Edm.String"),
    /** Lower case, but for one key in a thousand. */
    NEARLY_PLAIN_WORDS("Edm.String"),
    ORDER_LINES("Edm.Int32", "Edm.Int32"),
    /** Nearly all have the same first part, in either case. */
    COMPANY_AND_CODE("Edm.String", "Edm.String");

    /** How a service ranks one part of a key. Each gives text that sorts as the value does. */
    enum Ranking {
        ORDINAL(text -> text),
        BLIND_TO_CASE(text -> text.stripTrailing().toLowerCase(Locale.ROOT)),
        BLIND_TO_ACCENTS(
                text -> Normalizer.normalize(text.stripTrailing().toLowerCase(Locale.ROOT), Normalizer.Form.NFD)
                        .replaceAll("\\p{M}", "")),
        /** The last group first, and the bytes of the first three groups in reverse. */
        SQL_SERVER(guid -> guid.substring(24) + guid.substring(19, 23) + reversedBytes(guid.substring(0, 18))),
        JAVA_UUID(guid -> HexFormat.of().toHexDigits(UUID.fromString(guid).getMostSignificantBits() ^ Long.MIN_VALUE)
                + HexFormat.of().toHexDigits(UUID.fromString(guid).getLeastSignificantBits() ^ Long.MIN_VALUE)),
        /** An order that no client knows. */
        BACKWARDS(text -> new StringBuilder(text).reverse().toString());

        @SuppressWarnings("ImmutableEnumChecker")
        final Function<String, String> rank;

        Ranking(Function<String, String> rank) {
            this.rank = rank;
        }

        private static String reversedBytes(String groups) {
            return HexFormat.of()
                    .toHexDigits(Long.reverseBytes(HexFormat.fromHexDigitsToLong(groups.replace("-", ""))));
        }
    }

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> types;

    KeyKind(String... types) {
        this.types = List.of(types);
    }

    List<Ranking> rankings() {
        return switch (types.get(0)) {
            case "Edm.Guid" -> List.of(Ranking.SQL_SERVER, Ranking.ORDINAL, Ranking.JAVA_UUID, Ranking.BACKWARDS);
            case "Edm.String" -> List.of(Ranking.ORDINAL, Ranking.BLIND_TO_CASE, Ranking.BLIND_TO_ACCENTS);
            default -> List.of(Ranking.ORDINAL);
        };
    }

    List<String> key(int row, Random random) {
        return switch (this) {
            case RANDOM_GUIDS -> List.of(new UUID(random.nextLong(), random.nextLong()).toString());
            case SEQUENTIAL_GUIDS ->
                List.of(new UUID(
                                Long.reverseBytes(0x11ef_5a00_0000_0000L + row * 600_001L),
                                0xa81c_000d_3a00_0000L + row / 4_000 * 7 % 3 * 0x31_07f1L)
                        .toString());
            case NUMBERED_TEXT -> List.of("SO-" + (100_000 + 3 * row));
            case WORDS -> List.of(word("abcdeéEÉABzZ'+ -", random) + row + (row % 50 == 0 ? " " : ""));
            case NEARLY_PLAIN_WORDS ->
                List.of(word(row % 1_000 == 999 ? "BKT" : "abcdefghijklmnopqrstuvwxyz", random) + row);
            case ORDER_LINES -> List.of(String.valueOf(10_000 + row / 7), String.valueOf(row % 7));
            case COMPANY_AND_CODE ->
                List.of(row % 90 == 0 ? "DEMF" : row % 7 == 0 ? "USMF" : "usmf", "C" + (100_000 + row));
        };
    }

    private static String word(String letters, Random random) {
        return random.ints(4, 0, letters.length())
                .mapToObj(index -> letters.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
