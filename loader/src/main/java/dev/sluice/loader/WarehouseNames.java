package dev.sluice.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.text.Names;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Gives names that a warehouse accepts. A suffix comes from the name itself, so it does not move when columns do. */
record WarehouseNames(Warehouse warehouse) {
    private static final int DIGEST_LENGTH = 8;

    /** For a table or a schema. */
    String table(String name) {
        return fit(warehouse.legalName(printable(name)), name, false);
    }

    /** For names that are unique in any letter case. Where some become alike, each that was altered gets a suffix. */
    List<String> columns(List<String> names) {
        Map<String, Long> uses = names.stream().map(this::column).collect(groupingBy(Names::fold, counting()));
        return names.stream()
                .map(name -> {
                    String legal = column(name);
                    boolean shared = uses.getOrDefault(Names.fold(legal), 0L) > 1;
                    return fit(legal, name, shared && !legal.equalsIgnoreCase(name));
                })
                .toList();
    }

    private String column(String name) {
        String legal = warehouse.legalColumnName(printable(name));
        return Names.fold(legal).startsWith(Warehouse.RESERVED) ? "_" + legal : legal;
    }

    private static String printable(String name) {
        return name.isEmpty() ? "_" : name.replaceAll("[\\p{Cc}\\p{Cs}]", "_");
    }

    private String fit(String legal, String original, boolean needsSuffix) {
        int bytes = legal.getBytes(UTF_8).length;
        if (!needsSuffix && bytes <= warehouse.limits().nameBytes()) {
            return legal;
        }
        CharBuffer rest = CharBuffer.wrap(legal);
        UTF_8.newEncoder()
                .encode(
                        rest,
                        ByteBuffer.allocate(Math.min(bytes, warehouse.limits().nameBytes() - DIGEST_LENGTH - 1)),
                        true);
        return legal.substring(0, rest.position()) + "_"
                + digest(Names.fold(original)).substring(0, DIGEST_LENGTH);
    }

    /** Digests end up in users' column names and logs, so the algorithm can never change. */
    static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
