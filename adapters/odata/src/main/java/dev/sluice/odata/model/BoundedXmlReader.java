package dev.sluice.odata.model;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.util.StreamReaderDelegate;

/** Limits the bytes behind one event. The JDK's parser holds a whole tag, comment or CDATA section, however long. */
final class BoundedXmlReader extends StreamReaderDelegate {
    private static final int MAX_BYTES = 20_000_000;

    private int bytes;

    BoundedXmlReader(XMLInputFactory factory, InputStream source) throws XMLStreamException {
        setParent(factory.createXMLStreamReader(new FilterInputStream(source) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                bytes += count;
                XmlElement.checkLimit(bytes, MAX_BYTES, "bytes in one tag, comment or CDATA section");
                return count;
            }
        }));
    }

    @Override
    public int next() throws XMLStreamException {
        bytes = 0;
        return super.next();
    }
}
