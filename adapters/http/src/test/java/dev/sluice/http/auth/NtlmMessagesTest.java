package dev.sluice.http.auth;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.config.Secret;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import okio.ByteString;
import org.junit.jupiter.api.Test;

/** The example in section 4.2.4 of Microsoft's MS-NLMP. */
class NtlmMessagesTest {
    private static final String TARGET_INFO =
            "02000c0044006f006d00610069006e0001000c0053006500720076006500720000000000";
    private static final ByteString SERVER_CHALLENGE = ByteString.decodeHex("0123456789abcdef");
    private static final ByteString CHALLENGE_MESSAGE =
            ByteString.decodeHex("4e544c4d53535000020000000c000c003800000033828ae2" + SERVER_CHALLENGE.hex()
                    + "00000000000000002400240044000000060070170000000f530065007200760065007200" + TARGET_INFO);
    private static final ByteString NTOWF_V2 = ByteString.decodeHex("0c868a403bfd7a93a3001ef22ef02e3f");

    private final NtlmMessages messages = new NtlmMessages("Domain\\User", new Secret("Password"), new Random(0) {
        @Override
        public void nextBytes(byte[] bytes) {
            Arrays.fill(bytes, (byte) 0xaa);
        }
    });

    @Test
    void answersTheExamplesChallenge() throws Exception {
        byte[] answer = messages.authenticate(CHALLENGE_MESSAGE.toByteArray());
        assertThat(field(answer, 12).hex()).isEqualTo("86c35097ac9cec102554764a57cccc19aaaaaaaaaaaaaaaa");
        assertThat(field(answer, 28).string(UTF_16LE)).isEqualTo("Domain");
        assertThat(field(answer, 36).string(UTF_16LE)).isEqualTo("User");

        // The example's time is zero and the engine's is now. With the time put back, the proof must be the example's.
        ByteString response = field(answer, 20);
        String signed = response.substring(16).hex();
        assertThat(proof(signed)).isEqualTo(response.substring(0, 16).hex());
        assertThat(proof(signed.substring(0, 16) + "0".repeat(16) + signed.substring(32)))
                .isEqualTo("68cd0ab851e51c96aabc927bebef6a1c");
    }

    @Test
    void refusesAChallengeWhoseHeaderIsCutShort() {
        for (int length = 0; length < 48; length++) {
            byte[] cut = CHALLENGE_MESSAGE.substring(0, length).toByteArray();
            assertThatThrownBy(() -> messages.authenticate(cut)).hasMessageContaining("malformed");
        }
    }

    private static String proof(String signedHex) throws Exception {
        Mac mac = Mac.getInstance("HmacMD5");
        mac.init(new SecretKeySpec(NTOWF_V2.toByteArray(), "HmacMD5"));
        return ByteString.of(mac.doFinal(
                        ByteString.decodeHex(SERVER_CHALLENGE.hex() + signedHex).toByteArray()))
                .hex();
    }

    /** A field of a message, by the place of its length and offset in the header. */
    private static ByteString field(byte[] message, int at) {
        ByteBuffer header = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
        return ByteString.of(message, header.getInt(at + 4), header.getShort(at));
    }
}
