package dev.sluice.spi.config;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStore.PasswordProtection;
import java.security.KeyStore.PrivateKeyEntry;
import java.security.KeyStoreException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;

/** A user's PKCS#12 or JKS file, which holds at least one private key with its certificate. */
public final class KeyFile {
    private final List<PrivateKeyEntry> keys = new ArrayList<>();
    private final KeyManagerFactory managers;

    private KeyFile(Path file, char[] password) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(file.toFile(), password);
        for (String alias : Collections.list(store.aliases())) {
            if (store.entryInstanceOf(alias, PrivateKeyEntry.class)) {
                keys.add((PrivateKeyEntry) store.getEntry(alias, new PasswordProtection(password)));
            }
        }
        if (keys.isEmpty()) {
            throw new KeyStoreException("it holds no private key with a certificate");
        }
        managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, password);
    }

    /** Opens the file. Errors call it by the name of the setting or option that gave it. */
    public static KeyFile read(String setting, Path file, String password) {
        if (!Files.isRegularFile(file)) {
            // The value is left out, since it may be the key itself, pasted in place of a file's name.
            throw unusable(setting + " names no file");
        }
        try {
            return new KeyFile(file, password.toCharArray());
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw unusable(setting + " " + file + " cannot be used: " + e.getMessage());
        }
    }

    private static SluiceException unusable(String problem) {
        return new SluiceException(
                ErrorCode.CONFIGURATION,
                problem + ". It must be a PKCS#12 file with a key and its certificate. From PEM files, make one with:"
                        + " openssl pkcs12 -export -in cert.pem -inkey key.pem -out key.p12");
    }

    public List<PrivateKeyEntry> keys() {
        return List.copyOf(keys);
    }

    /** The keys as TLS takes them. */
    public KeyManager[] keyManagers() {
        return managers.getKeyManagers();
    }
}
