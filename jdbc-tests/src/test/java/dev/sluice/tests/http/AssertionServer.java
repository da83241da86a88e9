package dev.sluice.tests.http;

import static dev.sluice.tests.http.Site.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.util.X509CertUtils;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.ByteArrayInputStream;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.xml.crypto.dsig.XMLSignature;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.dom.DOMValidateContext;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * A token endpoint after RFC 7522 and 7523, which knows one client by its certificate. It takes each assertion once, and
 * echoes one that it refuses. Nimbus judges the JWTs.
 */
final class AssertionServer implements AutoCloseable {
    static final String CLIENT_ID = "app";
    private static final String SAML = "urn:oasis:names:tc:SAML:2.0:assertion";

    /** A request that was honoured. The JWT is null if it had none. */
    record Honoured(HttpUrl form, String authorization, String subject, SignedJWT jwt) {}

    final List<Honoured> honoured = new CopyOnWriteArrayList<>();
    final Site site = new Site(this::token);

    volatile X509Certificate certificate;
    volatile String issuer = CLIENT_ID;
    volatile String audience = url();
    volatile boolean successFactors;

    /** The number of sound requests that are still to be answered with 503. */
    final AtomicInteger outages = new AtomicInteger();

    private final Set<String> spent = ConcurrentHashMap.newKeySet();

    String url() {
        return site.url() + "/oauth/token";
    }

    /** Whether a request has the latest token. */
    boolean accepts(RecordedRequest request) {
        return ("Bearer hush-access-" + honoured.size())
                .equals(request.getHeaders().get("Authorization"));
    }

    private MockResponse.Builder token(RecordedRequest request) {
        HttpUrl form = request.getUrl()
                .newBuilder()
                .encodedQuery(request.getBody().utf8())
                .build();
        try {
            assertThat(request.getHeaders().get("Content-Type")).startsWith("application/x-www-form-urlencoded");
            Honoured grant = judge(form, request.getHeaders().get("Authorization"));
            if (outages.getAndDecrement() > 0) {
                return Site.status(503);
            }
            honoured.add(grant);
            return json(200, "{\"access_token\": \"hush-access-" + honoured.size() + "\", \"expires_in\": 3599}");
        } catch (Exception | AssertionError e) {
            String assertion = Objects.requireNonNullElse(
                    form.queryParameter("assertion"), form.queryParameter("client_assertion"));
            return json(
                    400,
                    JsonNodeFactory.instance
                            .objectNode()
                            .put("error", "invalid_grant")
                            .put("error_description", "Refused " + assertion + " because " + e.getMessage()));
        }
    }

    private Honoured judge(HttpUrl form, String authorization) throws Exception {
        String grant = form.queryParameter("grant_type");
        if (grant.equals("urn:ietf:params:oauth:grant-type:saml2-bearer")) {
            return new Honoured(form, authorization, samlSubject(form), null);
        }
        boolean asClient = !grant.equals("urn:ietf:params:oauth:grant-type:jwt-bearer");
        SignedJWT jwt = verified(form.queryParameter(asClient ? "client_assertion" : "assertion"));
        if (asClient) {
            assertThat(form.queryParameter("client_assertion_type"))
                    .isEqualTo("urn:ietf:params:oauth:client-assertion-type:jwt-bearer");
            assertThat(List.of(jwt.getJWTClaimsSet().getSubject(), form.queryParameter("client_id")))
                    .containsOnly(CLIENT_ID);
            assertThat(authorization == null && form.queryParameter("client_secret") == null)
                    .as("one way to authenticate")
                    .isTrue();
        }
        return new Honoured(form, authorization, jwt.getJWTClaimsSet().getSubject(), jwt);
    }

    private SignedJWT verified(String compact) throws Exception {
        assertThat(compact).matches("[\\w-]+\\.[\\w-]+\\.[\\w-]+");
        SignedJWT jwt = SignedJWT.parse(compact);
        assertThat(jwt.verify(
                        new DefaultJWSVerifierFactory().createJWSVerifier(jwt.getHeader(), certificate.getPublicKey())))
                .as("signature")
                .isTrue();
        assertThat(jwt.getHeader().getX509CertSHA256Thumbprint())
                .isEqualTo(X509CertUtils.computeSHA256Thumbprint(certificate));
        assertThat(jwt.getHeader().getType()).hasToString("JWT");
        JWTClaimsSet claims = jwt.getJWTClaimsSet();
        assertThat(claims.getIssuer()).as("issuer").isEqualTo(issuer);
        assertThat(claims.getAudience()).as("audience").containsExactly(audience);
        assertThat(claims.getIssueTime().toInstant())
                .isBetween(claims.getNotBeforeTime().toInstant(), Instant.now());
        checkFresh(
                claims.getJWTID(),
                claims.getNotBeforeTime().toInstant(),
                claims.getExpirationTime().toInstant());
        return jwt;
    }

    private String samlSubject(HttpUrl form) throws Exception {
        String encoded = form.queryParameter("assertion");
        assertThat(encoded).matches(successFactors ? "[A-Za-z0-9+/]+=*" : "[\\w-]+");
        byte[] xml = (successFactors ? Base64.getDecoder() : Base64.getUrlDecoder()).decode(encoded);
        Element root = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml))
                .getDocumentElement();
        root.setIdAttribute("ID", true);
        assertThat(List.of(root.getNamespaceURI(), root.getLocalName(), root.getAttribute("Version")))
                .containsExactly(SAML, "Assertion", "2.0");

        Node afterIssuer = root.getElementsByTagNameNS(SAML, "Issuer").item(0).getNextSibling();
        DOMValidateContext context = new DOMValidateContext(certificate.getPublicKey(), afterIssuer);
        XMLSignature signature = XMLSignatureFactory.getInstance("DOM").unmarshalXMLSignature(context);
        assertThat(signature.validate(context)).as("signature").isTrue();
        assertThat(signature.getSignedInfo().getSignatureMethod().getAlgorithm())
                .endsWith("sa-sha256");
        assertThat(signature.getSignedInfo().getReferences().get(0).getURI()).isEqualTo("#" + root.getAttribute("ID"));

        assertThat(at(root, "Issuer")).as("issuer").isEqualTo(issuer);
        assertThat(at(root, "Conditions/AudienceRestriction/Audience"))
                .as("audience")
                .isEqualTo(audience);
        assertThat(at(root, "Subject/SubjectConfirmation/@Method")).isEqualTo("urn:oasis:names:tc:SAML:2.0:cm:bearer");
        String confirmation = "Subject/SubjectConfirmation/SubjectConfirmationData/@";
        assertThat(at(root, confirmation + "Recipient")).isEqualTo(url());
        assertThat(Instant.parse(at(root, confirmation + "NotOnOrAfter"))).isAfter(Instant.now());
        checkFresh(
                root.getAttribute("ID"),
                Instant.parse(at(root, "Conditions/@NotBefore")),
                Instant.parse(at(root, "Conditions/@NotOnOrAfter")));
        if (successFactors) {
            assertThat(form.queryParameter("company_id")).isEqualTo("ACME");
            assertThat(at(root, "AttributeStatement/Attribute/@Name")).isEqualTo("api_key");
            assertThat(List.of(
                            at(root, "AttributeStatement/Attribute/AttributeValue"), form.queryParameter("client_id")))
                    .containsOnly(CLIENT_ID);
        }
        return at(root, "Subject/NameID");
    }

    /** The text at a path of SAML's elements. */
    private static String at(Element root, String path) throws Exception {
        String named = path.replaceAll("(?<![@\\w])\\w+", "*[local-name()='$0' and namespace-uri()='" + SAML + "']");
        return XPathFactory.newDefaultInstance().newXPath().evaluate(named, root);
    }

    private void checkFresh(String id, Instant from, Instant until) {
        assertThat(Instant.now()).isBetween(from, until);
        assertThat(Duration.between(from, until)).isLessThanOrEqualTo(Duration.ofMinutes(10));
        assertThat(spent.add(id)).as("first use").isTrue();
    }

    @Override
    public void close() {
        site.close();
    }
}
