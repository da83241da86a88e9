package dev.sluice.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.loader.request.LoadQuery;
import dev.sluice.spi.config.Secret;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Keeps a feed's link, which may hold a token, from view in the log and in the SQL that writes it. The key comes from the
 * query and its source's address, which the log does not have. Users' logs hold sealed links, so the format cannot change.
 */
final class FeedLinks {
    private static final int NONCE_BYTES = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    private FeedLinks() {}

    static String seal(Secret link, LoadQuery query) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, query)
                    .doFinal(link.reveal().getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Empty if the text has been damaged. */
    static Optional<Secret> open(String sealed, LoadQuery query) {
        try {
            byte[] bytes = Base64.getDecoder().decode(sealed);
            byte[] link =
                    cipher(Cipher.DECRYPT_MODE, bytes, query).doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
            return Optional.of(new Secret(new String(link, UTF_8)));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Cipher cipher(int mode, byte[] nonce, LoadQuery query) throws GeneralSecurityException {
        byte[] key = HexFormat.of().parseHex(WarehouseNames.digest("link\n" + query.fingerprint()));
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce, 0, NONCE_BYTES));
        return cipher;
    }
}
