package dev.sluice.server.postgres;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import java.security.SecureRandom;
import java.util.Base64;

/** What the server needs of its password to check a SCRAM-SHA-256 proof (RFC 5802 and 7677). */
final class ScramVerifier {
    private static final ScramMechanism SHA_256 = ScramMechanism.SCRAM_SHA_256;
    private static final int ITERATIONS = 4_096;
    private static final int SALT_BYTES = 16;

    private final byte[] salt = ScramFunctions.salt(SALT_BYTES, new SecureRandom());
    private final byte[] storedKey;
    private final byte[] serverKey;

    ScramVerifier(String password) {
        byte[] salted = ScramFunctions.saltedPassword(
                SHA_256, StringPreparation.POSTGRESQL_PREPARATION, password.toCharArray(), salt, ITERATIONS);
        storedKey = ScramFunctions.storedKey(SHA_256, ScramFunctions.clientKey(SHA_256, salted));
        serverKey = ScramFunctions.serverKey(SHA_256, salted);
    }

    /** The server's first message. */
    String challenge(String nonce) {
        return "r=" + nonce + ",s=" + Base64.getEncoder().encodeToString(salt) + ",i=" + ITERATIONS;
    }

    boolean accepts(byte[] proof, String transcript) {
        return proof.length == storedKey.length
                && ScramFunctions.verifyClientProof(SHA_256, proof, storedKey, transcript);
    }

    /** The server's last message, which shows that it knows the password too. */
    String signature(String transcript) {
        return "v="
                + Base64.getEncoder().encodeToString(ScramFunctions.serverSignature(SHA_256, serverKey, transcript));
    }
}
