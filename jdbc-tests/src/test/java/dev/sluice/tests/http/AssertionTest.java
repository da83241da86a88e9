package dev.sluice.tests.http;

import static dev.sluice.tests.http.Site.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Manual;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.sql.SQLException;
import java.util.List;
import okhttp3.HttpUrl;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AssertionTest extends ShopTest {
    private static final HeldCertificate RSA =
            new HeldCertificate.Builder().rsa2048().build();
    private static final HeldCertificate EC =
            new HeldCertificate.Builder().ecdsa256().build();
    private static final String ODD_USER = "Zoë <&> \"O'Neil\"";

    private final AssertionServer server = closing(new AssertionServer());

    /** Refuses the first token at the second page, so that a scan needs two assertions. */
    private final Site shop =
            site(request -> server.accepts(request) && (page(request) != 2 || server.honoured.size() > 1)
                    ? shop(request)
                    : status(401));

    private String signingWith(HeldCertificate... keys) throws Exception {
        char[] password = "hush-store".toCharArray();
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (HeldCertificate key : keys) {
            store.setKeyEntry(
                    "key" + store.size(), key.keyPair().getPrivate(), password, new Certificate[] {key.certificate()});
            server.certificate = key.certificate();
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve("key.p12"))) {
            store.store(out, password);
        }
        return "tokenUrl=" + server.url() + ";clientId=app;clientAssertionKey=" + folder.resolve("key.p12")
                + ";clientAssertionKeyPassword=hush-store;";
    }

    private AssertionServer.Honoured scan(String settings) throws SQLException {
        assertThat(connect(shop, settings).run(QUERY)).isEqualTo(ALL);
        assertThat(server.honoured).hasSize(2);
        return server.honoured.get(1);
    }

    @ParameterizedTest
    @CsvSource({
        "rsa, clientSecret=hush-unused, PS256, app",
        "rsa, assertionAlgorithm=RS256, RS256, app",
        "ec, '', ES256, app",
        "rsa, refreshToken=hush-refresh, PS256, app",
        "rsa, grantType=jwt_bearer, RS256, app",
        "ec, grantType=jwt_bearer;user=ann@example.com, ES256, ann@example.com"
    })
    void signsAJwtAnewForEachAttempt(String key, String settings, String algorithm, String subject) throws Exception {
        server.outages.set(1);
        AssertionServer.Honoured grant =
                scan(signingWith(key.equals("rsa") ? RSA : EC) + "scope=a/.default;" + settings);
        assertThat(grant.jwt().getHeader().getAlgorithm()).hasToString(algorithm);
        assertThat(grant.subject()).isEqualTo(subject);
        assertThat(grant.form().queryParameter("scope")).isEqualTo("a/.default");
    }

    @Test
    void aJwtGrantTakesItsOwnIssuerAudienceAndKeyIdBesideAClientSecret() throws Exception {
        server.issuer = "robot@example.com";
        server.audience = "https://login.example.com";
        AssertionServer.Honoured grant = scan(signingWith(RSA) + "grantType=jwt_bearer;clientSecret=hush;scope=read;"
                + "assertionIssuer=robot@example.com;assertionAudience=https://login.example.com;assertionKeyId=k1");
        assertThat(grant.jwt().getHeader().getKeyID()).isEqualTo("k1");
        assertThat(grant.jwt().getJWTClaimsSet().getClaim("scope")).isEqualTo("read");
        assertThat(grant.authorization()).isEqualTo("Basic YXBwOmh1c2g=");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa", "ec"})
    void signsASamlAssertionInWhichTextStaysText(String key) throws Exception {
        server.outages.set(1);
        assertThat(scan(signingWith(key.equals("rsa") ? RSA : EC) + "grantType=saml2_bearer;user=" + ODD_USER)
                        .subject())
                .isEqualTo(ODD_USER);
    }

    @ParameterizedTest
    @CsvSource({"hr, USER_ID", "site, app"})
    void theManualsExamplesSignIn(String source, String subject) throws Exception {
        signingWith(RSA);
        server.successFactors = source.equals("hr");
        server.audience = server.successFactors ? "www.successfactors.com" : server.url();
        String yaml = Manual.examples("docs/authentication.md", "yaml").stream()
                .filter(example -> example.contains("  " + source + ":\n"))
                .findFirst()
                .orElseThrow()
                .replaceFirst(" url: .*", " url: " + shop.url() + "/shop")
                .replaceFirst("tokenUrl: .*", "tokenUrl: " + server.url())
                .replaceAll("API_KEY|APPLICATION_ID", "app")
                .replace("COMPANY", "ACME")
                .replace("${KEY_PASSWORD}", "hush-store");
        Path file = Files.writeString(folder.resolve("sluice.yaml"), yaml);
        assertThat(closing(new Session("jdbc:sluice:config=" + file)).run(QUERY))
                .isEqualTo(ALL);
        assertThat(server.honoured)
                .extracting(AssertionServer.Honoured::subject)
                .containsOnly(subject);
    }

    @ParameterizedTest
    @ValueSource(strings = {"client_credentials", "jwt_bearer", "saml2_bearer"})
    void aRefusalNamesItsCauseAndHidesTheAssertion(String grant) throws Exception {
        String settings = signingWith(RSA) + "user=ann;grantType=" + grant;
        server.audience = "another";
        Session session = connect(shop, settings);
        assertThat(session.error(QUERY)).startsWith("28000").contains("Refused *** because [audience]", "certificate");
        assertThat(session.run("SELECT * FROM sys.requests").toString()).contains("Refused *** because");

        server.audience = server.url();
        server.certificate = new HeldCertificate.Builder().rsa2048().build().certificate();
        assertThat(session.error(QUERY)).contains("Refused *** because [signature]");
    }

    @Test
    void saysWhatIsWrongWithAKeyBeforeAnyRequest() throws Exception {
        assertThat(connect(shop, signingWith(RSA).replace("hush-store", "hush-wrong"))
                        .error(QUERY))
                .startsWith("08001")
                .contains("clientAssertionKey", "password")
                .doesNotContain("hush");
        assertThat(connect(shop, signingWith(RSA) + "assertionAlgorithm=ES256").error(QUERY))
                .contains("cannot sign with ES256");
        assertThat(connect(shop, signingWith(RSA) + "grantType=saml2_bearer").error(QUERY))
                .contains("needs the setting user");
        assertThat(connect(shop, signingWith(RSA, EC)).error(QUERY)).contains("holds 2 keys");
        assertThat(connect(shop, signingWith()).error(QUERY)).contains("no private key");

        String pem = RSA.privateKeyPkcs8Pem();
        Files.writeString(folder.resolve("key.pem"), pem);
        String other = "clientId=app;tokenUrl=" + server.url() + ";clientAssertionKey=";
        assertThat(connect(shop, other + folder.resolve("key.pem")).error(QUERY))
                .contains("openssl pkcs12");
        assertThat(connect(shop, other + "'" + pem + "'").error(QUERY))
                .contains("names no file")
                .doesNotContain("PRIVATE", pem.substring(40, 60));
        assertThat(server.site.requests()).isEmpty();
    }

    @Test
    void tokenParamsGoAsGivenAndSecretOnesAreMasked() throws Exception {
        HttpUrl form = scan(signingWith(RSA) + "tokenParams=audience=a b+c&resource=https://api.example.com/?x=1")
                .form();
        assertThat(List.of(form.queryParameter("audience"), form.queryParameter("resource")))
                .containsExactly("a b+c", "https://api.example.com/?x=1");

        assertThat(connect(
                                shop,
                                "clientId=app;grantType=jwt_bearer;tokenParams=assertion=hush.made.elsewhere;tokenUrl="
                                        + server.url())
                        .error(QUERY))
                .contains("Refused ***")
                .doesNotContain("hush");
        assertThat(server.site.requests().get(2).getBody().utf8()).contains("assertion=hush.made.elsewhere");
    }

    @Test
    void aSavedAccessTokenIsNotUsedForAnotherResource() throws Exception {
        String settings = signingWith(RSA) + "refreshToken=hush-refresh;tokenParams=resource=";
        scan(settings + "a");
        assertThat(connect(shop, settings + "a").run(QUERY)).isEqualTo(ALL);
        assertThat(connect(shop, settings + "b").run(QUERY)).isEqualTo(ALL);
        assertThat(server.honoured)
                .extracting(grant -> grant.form().queryParameter("resource"))
                .containsExactly("a", "a", "b");
    }
}
