package dev.sluice.odata.payload;

import static java.util.stream.Collectors.joining;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.XmlElement;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a property of an Atom entry as the JSON that the service would have sent, and GML as GeoJSON. */
final class XmlAsJson {
    private static final Pattern BARE = Pattern.compile("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
    private static final Map<String, String> SHAPES = Map.of(
            "Point", "Point",
            "LineString", "LineString",
            "Polygon", "Polygon",
            "MultiPoint", "MultiPoint",
            "MultiCurve", "MultiLineString",
            "MultiSurface", "MultiPolygon",
            "MultiGeometry", "GeometryCollection");

    private XmlAsJson() {}

    static String of(XmlElement element) {
        return of(element, element.get("type"));
    }

    static String array(XmlElement collection) {
        String type = collection.get("type").replaceAll("^#?Collection\\((.*)\\)$", "$1");
        return array(collection.children().stream()
                .map(element -> of(element, element.attributes().getOrDefault("type", type))));
    }

    private static String of(XmlElement element, String type) {
        if (element.is("null")) {
            return "null";
        }
        if (type.contains("Collection(") || element.first("element").isPresent()) {
            return array(element);
        }
        if (element.children().isEmpty()) {
            DataType.Kind kind = EdmType.named(type).dataType().kind();
            boolean bare = (kind.isNumber() || kind == DataType.Kind.BOOLEAN)
                    && BARE.matcher(element.text()).matches();
            return bare ? element.text() : PropertyJson.quote(element.text());
        }
        XmlElement first = element.children().get(0);
        if (SHAPES.containsKey(first.name()) && !first.get("srsName").isEmpty()) {
            return shape(first).add("crs", crs(first.get("srsName"))).toString();
        }
        PropertyJson object = new PropertyJson();
        element.children().forEach(child -> object.add(child.name(), of(child)));
        return object.toString();
    }

    private static PropertyJson shape(XmlElement gml) {
        PropertyJson shape =
                new PropertyJson().add("type", PropertyJson.quote(SHAPES.getOrDefault(gml.name(), gml.name())));
        return gml.name().equals("MultiGeometry")
                ? shape.add(
                        "geometries",
                        array(members(gml).map(member -> shape(member).toString())))
                : shape.add("coordinates", coordinates(gml));
    }

    private static String coordinates(XmlElement gml) {
        return switch (gml.name()) {
            case "Point" -> gml.first("pos").map(XmlAsJson::position).orElse("[]");
            case "LineString", "LinearRing" -> array(gml.children().stream().map(XmlAsJson::position));
            default -> array(members(gml).map(XmlAsJson::coordinates));
        };
    }

    /** The shapes or rings inside wrappers such as pointMembers and exterior. */
    private static Stream<XmlElement> members(XmlElement gml) {
        return gml.children().stream().flatMap(wrapper -> wrapper.children().stream());
    }

    /** GML has latitude first, and GeoJSON longitude. */
    private static String position(XmlElement pos) {
        List<String> numbers = List.of(pos.text().strip().split("\\s+"));
        if (!pos.name().equals("pos") || numbers.size() < 2 || !numbers.stream().allMatch(BARE.asMatchPredicate())) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE, "A shape has a <" + pos.name() + "> that is not one position.");
        }
        return array(Stream.concat(
                Stream.of(numbers.get(1), numbers.get(0)), numbers.stream().skip(2)));
    }

    private static String crs(String srsName) {
        String name = PropertyJson.quote("EPSG:" + srsName.substring(srsName.lastIndexOf('/') + 1));
        return "{\"type\":\"name\",\"properties\":{\"name\":" + name + "}}";
    }

    private static String array(Stream<String> elements) {
        return elements.collect(joining(",", "[", "]"));
    }
}
