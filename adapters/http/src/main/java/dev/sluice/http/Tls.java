package dev.sluice.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.KeyFile;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;

/** A source's own certificate authorities and client certificate. Host names are always checked. */
final class Tls {
    static final Setting<Path> TRUST_STORE = Setting.path(
            "trustStore",
            "certificates to trust besides Java's own: a .pem, .crt or .cer file, or a PKCS#12 or JKS store");
    static final Setting<Secret> TRUST_STORE_PASSWORD =
            Setting.secret("trustStorePassword", "the password of trustStore");
    static final Setting<Path> CLIENT_CERTIFICATE =
            Setting.path("clientCertificate", "a PKCS#12 or JKS store with the client's key and certificate");
    static final Setting<Secret> CLIENT_CERTIFICATE_PASSWORD =
            Setting.secret("clientCertificatePassword", "the password of clientCertificate");

    /** Keeps each byte of a binary certificate as it is, while a PEM file loses its byte-order mark. */
    private static final MediaType BYTE_FOR_BYTE = MediaType.get("text/plain; charset=ISO-8859-1");

    private Tls() {}

    /** The client certificate is a credential, so it is offered only to a configured origin. */
    static void configure(OkHttpClient.Builder client, Settings settings, boolean home) {
        Optional<Path> certificate = settings.find(CLIENT_CERTIFICATE).filter(file -> home);
        if (certificate.isEmpty() && settings.find(TRUST_STORE).isEmpty()) {
            return;
        }
        KeyManager[] keys = certificate
                .map(file -> KeyFile.read(
                                CLIENT_CERTIFICATE.name(), file, password(settings, CLIENT_CERTIFICATE_PASSWORD))
                        .keyManagers())
                .orElse(new KeyManager[0]);
        List<Certificate> trusted = new ArrayList<>();
        settings.find(TRUST_STORE)
                .ifPresent(file -> trusted.addAll(certificates(
                        file, password(settings, TRUST_STORE_PASSWORD).toCharArray())));
        try {
            Collections.addAll(trusted, trustManager(null).getAcceptedIssuers());
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            for (int i = 0; i < trusted.size(); i++) {
                store.setCertificateEntry(Integer.toString(i), trusted.get(i));
            }
            X509TrustManager trust = trustManager(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, new TrustManager[] {trust}, null);
            client.sslSocketFactory(context.getSocketFactory(), trust);
        } catch (GeneralSecurityException | IOException e) {
            throw new SluiceException(ErrorCode.CONFIGURATION, "TLS cannot be set up: " + e.getMessage(), e);
        }
    }

    private static X509TrustManager trustManager(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    private static List<Certificate> certificates(Path file, char[] password) {
        try {
            List<Certificate> found = new ArrayList<>();
            if (Names.fold(file.toString()).matches(".*\\.(pem|crt|cer|der)")) {
                byte[] bytes = ResponseBody.create(Files.readAllBytes(file), BYTE_FOR_BYTE)
                        .string()
                        .getBytes(ISO_8859_1);
                found.addAll(
                        CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(bytes)));
            } else {
                KeyStore store = KeyStore.getInstance(file.toFile(), password.length == 0 ? null : password);
                for (String alias : Collections.list(store.aliases())) {
                    Optional.ofNullable(store.getCertificate(alias)).ifPresent(found::add);
                }
            }
            if (found.isEmpty()) {
                throw new KeyStoreException("it holds no certificate, or needs trustStorePassword");
            }
            return found;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            String cause = Files.exists(file) ? e.getMessage() : "there is no such file";
            throw new SluiceException(ErrorCode.CONFIGURATION, "trustStore " + file + " cannot be used: " + cause)
                    .adding("It must be " + TRUST_STORE.description() + ".");
        }
    }

    private static String password(Settings settings, Setting<Secret> setting) {
        return settings.find(setting).map(Secret::reveal).orElse("");
    }
}
