package dev.sluice.odata.model;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * One small part of a document that is otherwise streamed. Names are local names: each version has namespaces of its
 * own, and SuccessFactors binds SAP's attributes to yet another.
 */
public record XmlElement(String name, Map<String, String> attributes, List<XmlElement> children, String text) {
    public static final int MAX_DEPTH = 200;
    private static final int MAX_TEXT = 20_000_000;
    private static final int MAX_ELEMENTS = 1_000_000;

    /** A reader on the root element. It resolves no entity and fetches nothing. */
    public static XMLStreamReader open(InputStream in) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // These would count each &amp; in a long reply. No other entity can occur.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        XMLStreamReader xml = new BoundedXmlReader(factory, in);
        while (xml.next() != XMLStreamConstants.START_ELEMENT) {
            if (xml.getEventType() == XMLStreamConstants.DTD) {
                throw new SluiceException(
                        ErrorCode.BAD_REPLY, "The XML has a DOCTYPE, which OData never uses and Sluice refuses.");
            }
        }
        return xml;
    }

    /** Moves to the start of the next child, or else to the end of the current element and returns false. */
    public static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
        int event;
        do {
            event = xml.next();
        } while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT);
        return event == XMLStreamConstants.START_ELEMENT;
    }

    /** Reads the element at whose start the reader is, up to its end. */
    public static XmlElement read(XMLStreamReader xml) throws XMLStreamException {
        return read(xml, 1, new int[1]);
    }

    private static XmlElement read(XMLStreamReader xml, int depth, int[] elements) throws XMLStreamException {
        checkDepth(depth);
        checkLimit(++elements[0], MAX_ELEMENTS, "elements in one declaration or value");
        XmlElement start = start(xml);
        List<XmlElement> children = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(read(xml, depth + 1, elements));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                checkLimit(text.length(), MAX_TEXT, "characters in one value");
            }
        }
        return new XmlElement(start.name, start.attributes, children, text.toString());
    }

    /** The current start tag alone. The reader does not move. */
    public static XmlElement start(XMLStreamReader xml) {
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        return new XmlElement(xml.getLocalName(), attributes, List.of(), "");
    }

    /** Moves from the start of an element to its end. */
    public static void skip(XMLStreamReader xml) throws XMLStreamException {
        for (int depth = 1; depth > 0; depth += nextChild(xml) ? 1 : -1) {
            checkDepth(depth);
        }
    }

    private static void checkDepth(int depth) {
        checkLimit(depth, MAX_DEPTH, "levels of nesting");
    }

    public static void checkLimit(int amount, int limit, String what) {
        if (amount > limit) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED, "The XML passes Sluice's limit of " + limit + " " + what + ".");
        }
    }

    /** The attribute's value, or empty text. */
    public String get(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    public boolean is(String attribute) {
        return get(attribute).equalsIgnoreCase("true");
    }

    public List<XmlElement> all(String child) {
        return children.stream().filter(element -> element.name.equals(child)).toList();
    }

    public Optional<XmlElement> first(String child) {
        return children.stream().filter(element -> element.name.equals(child)).findFirst();
    }
}
