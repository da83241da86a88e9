package dev.sluice.planner.function.text;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Conversions;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.apache.calcite.rex.RexCall;
import org.apache.commons.codec.digest.DigestUtils;

/** Functions of binary, digests and encodings. Those that text has too work on one character for each byte. */
public final class BinaryFunctions {
    private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(76, new byte[] {'\n'});

    private BinaryFunctions() {}

    public static void define(Library library) {
        library.define("||(binary, binary) binary", a -> {
            Sizes.checkText((long) a.bytes(0).length + a.bytes(1).length);
            return Bytes.concat(a.bytes(0), a.bytes(1));
        });
        library.define("LENGTH|LEN(binary) integer", a -> a.bytes(0).length);
        library.define("OCTET_LENGTH(text|binary) integer", a -> bytes(a).length);
        library.define("BIT_LENGTH(text|binary) integer", a -> 8L * bytes(a).length);
        library.define(
                "BIT_COUNT(binary) bigint", a -> BitSet.valueOf(a.bytes(0)).cardinality());
        library.define(
                "POSITION(binary, binary) integer", a -> Texts.position(octets(a, 1), octets(a, 0), 1, a.execution()));
        asText(library, "SUBSTRING|SUBSTR(binary, integer, integer?)", a -> Texts.substring(octets(a, 0), a));
        asText(library, "BTRIM(binary, binary)", a -> Texts.trim(octets(a, 0), octets(a, 1), true, true));
        asText(library, "LTRIM(binary, binary)", a -> Texts.trim(octets(a, 0), octets(a, 1), true, false));
        asText(library, "RTRIM(binary, binary)", a -> Texts.trim(octets(a, 0), octets(a, 1), false, true));
        asText(
                library,
                "REVERSE(binary)",
                a -> new StringBuilder(octets(a, 0)).reverse().toString());
        asText(
                library,
                "OVERLAY(binary, binary, integer, integer?)",
                a -> Texts.overlay(octets(a, 0), octets(a, 1), a.integer(2), a.integer(3, a.bytes(1).length)));
        library.define("GET_BYTE(binary, integer) integer", a -> a.bytes(0)[index(a, 1)] & 0xff);
        library.define("GET_BIT(binary, bigint) integer", a -> (a.bytes(0)[index(a, 8)] >> (a.integer(1) & 7)) & 1);
        library.define("SET_BYTE(binary, integer, integer) binary", a -> {
            byte[] changed = a.bytes(0).clone();
            changed[index(a, 1)] = (byte) a.integer(2);
            return changed;
        });
        defineDigests(library);
        library.define("ENCODE(binary, text) text", BinaryFunctions::encode);
        library.define("DECODE(text, text) binary", a -> decode(a.text(0), a.text(1)));
        library.define("CONVERT_TO(text, text) binary", a -> toBytes(a.text(0), charset(a.text(1))));
        library.define("CONVERT_FROM(binary, text) text", a -> toText(a.bytes(0), charset(a.text(1))));
    }

    /** The SHA of binary is binary, as in PostgreSQL. That of text is hex, which ENCODE takes as the binary. */
    private static void defineDigests(Library library) {
        library.define("MD5(text|binary) text", a -> DigestUtils.md5Hex(bytes(a)));
        for (int bits : new int[] {224, 256, 384, 512}) {
            String name = "SHA" + bits;
            library.define(name + "(binary) binary", a -> new DigestUtils("SHA-" + bits).digest(a.bytes(0)));
            library.define(name + "(text) text", a -> new DigestUtils("SHA-" + bits).digestAsHex(a.text(0)));
        }
        library.form("ENCODE", 2, 2, a -> {
            boolean hex = a.get(0) instanceof RexCall call
                    && call.getOperator().getName().startsWith("SHA")
                    && TypeKind.of(call) == TypeKind.TEXT;
            return hex
                    ? library.call("ENCODE", library.call("DECODE", a.get(0), Literals.of("hex", Types.TEXT)), a.get(1))
                    : null;
        });
        library.define("CRC32(binary) bigint", a -> {
            CRC32 sum = new CRC32();
            sum.update(a.bytes(0));
            return sum.getValue();
        });
    }

    private static void asText(Library library, String signature, Function<Args, String> body) {
        library.define(signature + " binary", a -> body.apply(a).getBytes(StandardCharsets.ISO_8859_1));
    }

    private static String octets(Args a, int index) {
        return new String(a.bytes(index), StandardCharsets.ISO_8859_1);
    }

    private static byte[] bytes(Args a) {
        return (byte[]) Casts.cast(a.get(0), DataType.BINARY);
    }

    /** The byte that holds the place which the second argument gives. */
    private static int index(Args a, int placesInByte) {
        if (a.bigint(1) < 0 || a.bigint(1) / placesInByte >= a.bytes(0).length) {
            throw new IllegalArgumentException("there is no place " + a.bigint(1) + "; places are counted from 0");
        }
        return (int) (a.bigint(1) / placesInByte);
    }

    private static String encode(Args a) {
        byte[] bytes = a.bytes(0);
        Sizes.checkText(2L * bytes.length);
        return switch (Names.fold(a.text(1))) {
            case "hex" -> HexFormat.of().formatHex(bytes);
            case "base64" -> BASE64.encodeToString(bytes) + (bytes.length > 0 && bytes.length % 57 == 0 ? "\n" : "");
            case "escape" ->
                octets(a, 0)
                        .chars()
                        .mapToObj(c -> c == 0 || c > 127
                                ? String.format(Locale.ROOT, "\\%03o", c)
                                : Character.toString(c).repeat(c == '\\' ? 2 : 1))
                        .collect(joining());
            default -> throw unknownEncoding();
        };
    }

    private static byte[] decode(String text, String encoding) {
        return switch (Names.fold(encoding)) {
            case "hex" -> Conversions.bytes("\\x" + text);
            case "base64" -> Base64.getDecoder().decode(CharMatcher.whitespace().removeFrom(text));
            case "escape" -> Conversions.bytes(text);
            default -> throw unknownEncoding();
        };
    }

    private static IllegalArgumentException unknownEncoding() {
        return new IllegalArgumentException("the encoding must be 'hex', 'base64' or 'escape'");
    }

    private static Charset charset(String name) {
        String known = Names.fold(name).replaceFirst("^win(?=\\d)", "windows-").replace("sql_", "");
        if (!known.matches("[a-z][\\w-]*")
                || !Charset.isSupported(known)
                || !Charset.forName(known).canEncode()) {
            throw new IllegalArgumentException(Casts.quote(name) + " is not an encoding");
        }
        return Charset.forName(known);
    }

    private static byte[] toBytes(String text, Charset charset) {
        if (!charset.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException(Casts.quote(text) + " cannot be written in " + charset);
        }
        return text.getBytes(charset);
    }

    private static String toText(byte[] bytes, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(Casts.quote(bytes) + " is not " + charset, e);
        }
    }
}
