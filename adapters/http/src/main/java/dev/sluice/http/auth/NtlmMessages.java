package dev.sluice.http.auth;

import dev.sluice.spi.config.Secret;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.RealmCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;

/** The client's two messages of NTLM v2 (MS-NLMP). The JDK's own engine writes them, and offers itself through SASL. */
final class NtlmMessages {
    private static final String OPTION = "com.sun.security.sasl.ntlm.";
    private static final int NEGOTIATE_BYTES = 40;

    private final String domain;
    private final String user;
    private final Secret password;
    private final Random random;

    /** The account is {@code DOMAIN\name}, {@code name@domain}, or a name that the server itself knows. */
    NtlmMessages(String account, Secret password, Random random) {
        int backslash = account.indexOf('\\');
        this.domain = account.substring(0, Math.max(0, backslash));
        this.user = account.substring(backslash + 1);
        this.password = password;
        this.random = random;
    }

    /** The engine leaves out the Version field, which MS-NLMP fills with zeros and without which gss-ntlmssp refuses. */
    byte[] negotiate() throws SaslException {
        byte[] message = engine().evaluateChallenge(new byte[0]);
        return Arrays.copyOf(message, Math.max(message.length, NEGOTIATE_BYTES));
    }

    byte[] authenticate(byte[] challenge) throws SaslException {
        SaslClient engine = engine();
        engine.evaluateChallenge(new byte[0]);
        try {
            return engine.evaluateChallenge(challenge);
        } catch (SaslException | RuntimeException e) {
            throw new SaslException("its NTLM challenge is malformed");
        }
    }

    private SaslClient engine() throws SaslException {
        // The version is named so that no system property can lower it to NTLM v1.
        Map<String, Object> options =
                Map.of(OPTION + "version", "LMv2/NTLMv2", OPTION + "hostname", "SLUICE", OPTION + "random", random);
        SaslClient engine = Sasl.createSaslClient(new String[] {"NTLM"}, null, "HTTP", "", options, this::answer);
        if (engine == null) {
            throw new SaslException("this Java has no NTLM engine");
        }
        return engine;
    }

    private void answer(Callback[] questions) {
        for (Callback question : questions) {
            if (question instanceof RealmCallback realm) {
                realm.setText(domain);
            } else if (question instanceof NameCallback name) {
                name.setName(user);
            } else if (question instanceof PasswordCallback secret) {
                secret.setPassword(password.reveal().toCharArray());
            }
        }
    }
}
