package dev.sluice.http.auth;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.interfaces.ECKey;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.crypto.MarshalException;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.DigestMethod;
import javax.xml.crypto.dsig.Reference;
import javax.xml.crypto.dsig.SignatureMethod;
import javax.xml.crypto.dsig.SignedInfo;
import javax.xml.crypto.dsig.Transform;
import javax.xml.crypto.dsig.XMLSignatureException;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.dom.DOMSignContext;
import javax.xml.crypto.dsig.keyinfo.KeyInfoFactory;
import javax.xml.crypto.dsig.spec.C14NMethodParameterSpec;
import javax.xml.crypto.dsig.spec.TransformParameterSpec;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import okhttp3.HttpUrl;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Writes the signed SAML 2 assertion of RFC 7522. */
final class SamlAssertion {
    private static final String SAML = "urn:oasis:names:tc:SAML:2.0:";
    private static final String NAMESPACE = SAML + "assertion";

    private SamlAssertion() {}

    /** The assertion's XML, in UTF-8. The recipient is the token endpoint. */
    static byte[] sign(AssertionClaims claims, HttpUrl recipient, Map<String, String> attributes, SigningKey key) {
        try {
            Document document = DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .newDocument();
            Element assertion = document.createElementNS(NAMESPACE, "saml2:Assertion");
            document.appendChild(assertion);
            describe(assertion, claims, recipient, attributes);
            addSignature(assertion, claims.id(), key);

            ByteArrayOutputStream xml = new ByteArrayOutputStream();
            Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
            writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            writer.transform(new DOMSource(document), new StreamResult(xml));
            return xml.toByteArray();
        } catch (GeneralSecurityException | MarshalException | XMLSignatureException e) {
            throw SigningKey.cannotSign("a SAML assertion", e);
        } catch (ParserConfigurationException | TransformerException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void describe(
            Element assertion, AssertionClaims claims, HttpUrl recipient, Map<String, String> attributes) {
        assertion.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, "xmlns:saml2", NAMESPACE);
        assertion.setAttribute("ID", claims.id());
        assertion.setIdAttribute("ID", true);
        assertion.setAttribute("IssueInstant", claims.issued().toString());
        assertion.setAttribute("Version", "2.0");
        add(assertion, "Issuer").setTextContent(claims.issuer());

        Element subject = add(assertion, "Subject");
        add(subject, "NameID", "Format", "urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified")
                .setTextContent(claims.subject());
        Element confirmation = add(subject, "SubjectConfirmation", "Method", SAML + "cm:bearer");
        add(confirmation, "SubjectConfirmationData", "NotOnOrAfter", claims.expires(), "Recipient", recipient);

        Element conditions =
                add(assertion, "Conditions", "NotBefore", claims.notBefore(), "NotOnOrAfter", claims.expires());
        add(add(conditions, "AudienceRestriction"), "Audience").setTextContent(claims.audience());

        Element statement = add(assertion, "AuthnStatement", "AuthnInstant", claims.issued());
        add(add(statement, "AuthnContext"), "AuthnContextClassRef").setTextContent(SAML + "ac:classes:unspecified");
        attributes.forEach((name, value) -> {
            Element attribute = add(add(assertion, "AttributeStatement"), "Attribute", "Name", name);
            add(attribute, "AttributeValue").setTextContent(value);
        });
    }

    /** Appends an element. Its attributes are given as a name and then a value, in turn. */
    private static Element add(Element parent, String name, Object... attributes) {
        Element child = parent.getOwnerDocument().createElementNS(NAMESPACE, "saml2:" + name);
        for (int i = 0; i < attributes.length; i += 2) {
            child.setAttribute(attributes[i].toString(), attributes[i + 1].toString());
        }
        parent.appendChild(child);
        return child;
    }

    /** An enveloped signature, which SAML's schema wants straight after the Issuer. */
    private static void addSignature(Element assertion, String id, SigningKey key)
            throws GeneralSecurityException, MarshalException, XMLSignatureException {
        XMLSignatureFactory factory = XMLSignatureFactory.getInstance("DOM");
        Reference whole = factory.newReference(
                "#" + id,
                factory.newDigestMethod(DigestMethod.SHA256, null),
                List.of(
                        factory.newTransform(Transform.ENVELOPED, (TransformParameterSpec) null),
                        factory.newTransform(CanonicalizationMethod.EXCLUSIVE, (TransformParameterSpec) null)),
                null,
                null);
        SignedInfo signed = factory.newSignedInfo(
                factory.newCanonicalizationMethod(CanonicalizationMethod.EXCLUSIVE, (C14NMethodParameterSpec) null),
                factory.newSignatureMethod(
                        key.key instanceof ECKey ? SignatureMethod.ECDSA_SHA256 : SignatureMethod.RSA_SHA256, null),
                List.of(whole));
        Node afterIssuer = assertion.getFirstChild().getNextSibling();
        DOMSignContext context = new DOMSignContext(key.key, assertion, afterIssuer);
        context.setDefaultNamespacePrefix("ds");
        KeyInfoFactory keys = factory.getKeyInfoFactory();
        factory.newXMLSignature(signed, keys.newKeyInfo(List.of(keys.newX509Data(List.of(key.certificate)))))
                .sign(context);
    }
}
