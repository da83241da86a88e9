package dev.sluice.odata.payload;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.XmlElement;
import dev.sluice.odata.payload.EntityLayout.Expanded;
import dev.sluice.odata.payload.EntityLayout.PropertySlot;
import dev.sluice.odata.payload.EntityLayout.Structure;
import dev.sluice.odata.payload.EntityLayout.ValueSlot;
import dev.sluice.odata.payload.PayloadReader.Receiver;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads Atom feeds and entries, and the plain XML in which a function returns values that are not entities. */
final class AtomPayloadReader {
    private static final String RELATED = "/related/";
    private static final int MAX_ENTRY_PARTS = 10_000;

    private final XMLStreamReader xml;
    private final String base;

    private AtomPayloadReader(XMLStreamReader xml) {
        this.xml = xml;
        this.base = XmlElement.start(xml).get("base");
    }

    static PageEnd read(InputStream body, EntityLayout layout, Receiver receiver) throws XMLStreamException {
        return new AtomPayloadReader(XmlElement.open(body)).content(layout, receiver);
    }

    /** Reads the element at which the reader is. */
    private PageEnd content(EntityLayout layout, Receiver receiver) throws XMLStreamException {
        String name = xml.getLocalName();
        if (name.equals("feed")) {
            return feed(layout, receiver);
        }
        if (name.equals("entry")) {
            receiver.accept(entry(layout));
        } else if (!name.equals("value") && !layout.isWrapper(name)) {
            failOnError();
            throw new SluiceException(ErrorCode.BAD_REPLY, "The reply has <" + name + "> in place of OData rows.");
        } else if (layout.many) {
            while (XmlElement.nextChild(xml)) {
                if (!receiver.accept(plainRow(layout, XmlElement.read(xml)))) {
                    break;
                }
            }
        } else {
            receiver.accept(plainRow(layout, XmlElement.read(xml)));
        }
        return PageEnd.NOTHING;
    }

    private PageEnd feed(EntityLayout layout, Receiver receiver) throws XMLStreamException {
        NextLink next = null;
        long count = 0;
        while (XmlElement.nextChild(xml)) {
            if (xml.getLocalName().equals("entry")) {
                if (!receiver.accept(entry(layout))) {
                    return PageEnd.NOTHING;
                }
            } else {
                failOnError();
                XmlElement other = XmlElement.read(xml);
                if (other.get("rel").equals("next") && !other.get("href").isEmpty()) {
                    next = new NextLink(other.get("href"), base);
                } else if (other.name().equals("count")) {
                    count = PageEnd.parseCount(other.text());
                }
            }
        }
        return new PageEnd(next, count);
    }

    private @Nullable Object[] entry(EntityLayout layout) throws XMLStreamException {
        @Nullable Object[] row = layout.newRow();
        List<XmlElement> others = new ArrayList<>();
        while (XmlElement.nextChild(xml)) {
            failOnError();
            if (xml.getLocalName().equals("link")) {
                link(layout, row);
                continue;
            }
            XmlElement child = XmlElement.read(xml);
            others.add(child);
            XmlElement.checkLimit(others.size(), MAX_ENTRY_PARTS, "elements directly in one entry");
            // A media entry has its properties beside its content, not in it.
            (child.name().equals("properties") ? Optional.of(child) : child.first("properties"))
                    .ifPresent(properties -> properties(layout.root, properties, row));
        }
        XmlElement entry = new XmlElement("entry", Map.of(), others, "");
        for (int index = 0; index < layout.fields.size(); index++) {
            EntityField field = layout.fields.get(index);
            if (!field.atomPath().isEmpty() && row[index] == null && !isNullInContent(entry, field)) {
                row[index] = moved(entry, field, field.atomPath());
            }
        }
        return layout.checked(row);
    }

    /** A title cannot be null, so a null that was moved there is marked in the content. */
    private static boolean isNullInContent(XmlElement entry, EntityField field) {
        Optional<XmlElement> element =
                entry.first("properties").or(() -> entry.first("content").flatMap(found -> found.first("properties")));
        for (String name : field.path()) {
            element = element.flatMap(parent -> parent.first(name));
            if (element.filter(found -> found.is("null")).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Object moved(XmlElement element, EntityField field, List<String> path) {
        if (path.isEmpty()) {
            return value(field, element);
        }
        if (path.get(0).startsWith("@")) {
            String text = element.attributes().get(path.get(0).substring(1));
            return text == null ? null : EdmValues.parse(field, text);
        }
        XmlElement child = element.first(path.get(0)).orElse(null);
        return child == null ? null : moved(child, field, path.subList(1, path.size()));
    }

    private void link(EntityLayout layout, @Nullable Object[] row) throws XMLStreamException {
        String rel = XmlElement.start(xml).get("rel");
        int related = rel.indexOf(RELATED);
        if (related < 0 || !(layout.root.slot(rel.substring(related + RELATED.length())) instanceof Expanded slot)) {
            XmlElement.skip(xml);
            return;
        }
        while (XmlElement.nextChild(xml)) {
            if (!xml.getLocalName().equals("inline")) {
                XmlElement.skip(xml);
                continue;
            }
            ExpandedRows nested = new ExpandedRows();
            nested.markSent();
            row[slot.index()] = nested;
            while (XmlElement.nextChild(xml)) {
                nested.note(content(slot.layout(), nested::receive));
            }
        }
    }

    private static @Nullable Object[] plainRow(EntityLayout layout, XmlElement element) {
        if (layout.scalar != null) {
            return layout.scalarRow(value(layout.scalar, element));
        }
        @Nullable Object[] row = layout.newRow();
        properties(layout.root, element, row);
        return row;
    }

    private static void properties(Structure structure, XmlElement parent, @Nullable Object[] row) {
        PropertyJson undeclared = null;
        for (XmlElement property : parent.children()) {
            PropertySlot slot = structure.receive(property.name());
            if (slot instanceof ValueSlot value) {
                row[value.index()] = value(value.field(), property);
            } else if (slot instanceof Structure complex) {
                properties(complex, property, row);
            } else if (structure.undeclared >= 0 && !structure.declares(property.name())) {
                undeclared = (undeclared == null ? new PropertyJson() : undeclared)
                        .add(property.name(), XmlAsJson.of(property));
            }
        }
        if (undeclared != null) {
            row[structure.undeclared] = undeclared.toString();
        }
    }

    private static @Nullable Object value(EntityField field, XmlElement element) {
        if (element.is("null")) {
            return null;
        }
        if (field.column().type().equals(DataType.JSON)) {
            return field.type() == EdmType.COLLECTION ? XmlAsJson.array(element) : XmlAsJson.of(element);
        }
        if (!element.children().isEmpty()) {
            throw EdmValues.notPrimitive(field.property());
        }
        return EdmValues.parse(field, element.text());
    }

    private void failOnError() throws XMLStreamException {
        if (xml.getLocalName().equals("error")
                && String.valueOf(xml.getNamespaceURI()).endsWith("/metadata")) {
            throw EdmValues.errorInBody(
                    XmlElement.read(xml).first("message").map(XmlElement::text).orElse(""));
        }
    }
}
