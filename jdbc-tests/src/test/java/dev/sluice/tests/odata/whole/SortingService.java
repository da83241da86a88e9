package dev.sluice.tests.odata.whole;

import static java.util.stream.Collectors.joining;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.spi.Filter;
import dev.sluice.tests.odata.whole.KeyKind.Ranking;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.olingo.commons.api.edm.Edm;
import org.apache.olingo.commons.api.edm.FullQualifiedName;
import org.apache.olingo.commons.api.edm.provider.CsdlAbstractEdmProvider;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityContainerInfo;
import org.apache.olingo.commons.api.edm.provider.CsdlEntitySet;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityType;
import org.apache.olingo.commons.api.edm.provider.CsdlProperty;
import org.apache.olingo.commons.api.edm.provider.CsdlPropertyRef;
import org.apache.olingo.commons.api.ex.ODataException;
import org.apache.olingo.server.api.OData;
import org.apache.olingo.server.api.uri.UriInfo;
import org.apache.olingo.server.api.uri.queryoption.expression.Binary;
import org.apache.olingo.server.api.uri.queryoption.expression.BinaryOperatorKind;
import org.apache.olingo.server.api.uri.queryoption.expression.Expression;
import org.apache.olingo.server.api.uri.queryoption.expression.Literal;
import org.apache.olingo.server.api.uri.queryoption.expression.Member;
import org.apache.olingo.server.core.uri.parser.Parser;

/**
 * A large set whose keys the service sorts and compares in its own ways. Olingo parses each URL. The link after an ordered
 * page hides an offset, so a delete would cost a client that followed it a row.
 */
final class SortingService implements Function<LoopbackRequest, LoopbackReply> {
    enum Fault {
        REFUSES_SKIP,
        IGNORES_SKIP,
        REFUSES_COUNT,
        /** The count stops at 5,000. */
        CAPS_COUNT,
        OVERSTATES_COUNT,
        REFUSES_RANGES,
        IGNORES_RANGES,
        /** {@code lt} on the key matches no row. */
        FINDS_NOTHING_BELOW,
        REFUSES_OR,
        IGNORES_ORDER,
        /** Only a request with no {@code $orderby} gets links. */
        CAPS_ORDERED_READS,
        DECODES_TWICE,
        INSERTS,
        DELETES
    }

    /** @param value the row's number, which is also its place in storage */
    private record Row(int value, String json, List<String> compared, String sorted) {}

    final KeyKind kind;
    final Ranking sorting;
    final Ranking comparing;
    final Set<Fault> faults;
    final Set<Integer> lasting = new HashSet<>();
    final int pageSize;
    int made;
    int rowsSent;
    int requests;

    /** The pages that were asked for in a range of the key. */
    int rangedPages;

    private final Random random;
    private final Edm edm;
    private final TreeMap<Integer, Row> stored = new TreeMap<>();
    private final TreeSet<Row> sorted =
            new TreeSet<>(Comparator.comparing(Row::sorted).thenComparing(Row::value));

    SortingService(
            KeyKind kind,
            Ranking sorting,
            Ranking comparing,
            Set<Fault> faults,
            int rows,
            int pageSize,
            Random random) {
        this.kind = kind;
        this.sorting = sorting;
        this.comparing = comparing;
        this.faults = faults;
        this.pageSize = pageSize;
        this.random = random;
        this.edm = OData.newInstance()
                .createServiceMetadata(new Schema(), List.of())
                .getEdm();
        while (made < rows) {
            insert();
        }
        lasting.addAll(stored.keySet());
    }

    /** Whether it can be read in the order of its key. */
    boolean isSound() {
        return sorting == comparing
                && Collections.disjoint(faults, EnumSet.range(Fault.REFUSES_RANGES, Fault.IGNORES_ORDER));
    }

    private void insert() {
        List<String> key = kind.key(made, random);
        String json = IntStream.range(0, key.size())
                .mapToObj(part -> "\"K" + part + "\":" + (isNumber(part) ? key.get(part) : '"' + key.get(part) + '"'))
                .collect(joining(",", "{\"V\":" + made + ",", "}"));
        Row row = new Row(made++, json, ranks(key, comparing), String.join("\0", ranks(key, sorting)));
        stored.put(row.value, row);
        sorted.add(row);
    }

    private boolean isNumber(int part) {
        return kind.types.get(part).equals("Edm.Int32");
    }

    private List<String> ranks(List<String> key, Ranking ranking) {
        return IntStream.range(0, key.size())
                .mapToObj(part -> rank(part, key.get(part), ranking))
                .toList();
    }

    private String rank(int part, String value, Ranking ranking) {
        return isNumber(part) ? String.valueOf(20_000_000_000L + Integer.parseInt(value)) : ranking.rank.apply(value);
    }

    @Override
    public synchronized LoopbackReply apply(LoopbackRequest request) {
        if (request.path().endsWith("$metadata")) {
            return LoopbackReply.of(200, "application/xml", metadata());
        }
        requests++;
        if (faults.contains(Fault.INSERTS) && random.nextInt(3) == 0) {
            insert();
        }
        if (faults.contains(Fault.DELETES) && random.nextInt(3) == 0) {
            Row gone = stored.remove(random.nextInt(made));
            if (gone != null) {
                sorted.remove(gone);
                lasting.remove(gone.value);
            }
        }
        try {
            String path = request.path().substring(request.path().indexOf("Things"));
            return answer(new Parser(edm, OData.newInstance()).parseUri(path, request.query(), null, null), request);
        } catch (ODataException e) {
            return LoopbackReply.of(422, "text/plain", "Olingo: " + e.getMessage());
        } catch (UnsupportedOperationException e) {
            return LoopbackReply.of(400, "text/plain", "Not supported");
        }
    }

    private LoopbackReply answer(UriInfo uri, LoopbackRequest request) {
        Predicate<Row> filter = uri.getFilterOption() == null
                ? row -> true
                : test(uri.getFilterOption().getExpression());
        if (request.path().endsWith("$count")) {
            refuse(Fault.REFUSES_COUNT, true);
            long count = sorted.stream()
                    .filter(filter)
                    .limit(faults.contains(Fault.CAPS_COUNT) ? 5_000 : made)
                    .count();
            return LoopbackReply.of(
                    200, "text/plain", String.valueOf(count + (faults.contains(Fault.OVERSTATES_COUNT) ? 7 : 0)));
        }
        refuse(Fault.REFUSES_SKIP, uri.getSkipOption() != null);
        boolean ordered = uri.getOrderByOption() != null && !faults.contains(Fault.IGNORES_ORDER);
        int token = request.parameter("$skiptoken").map(Integer::parseInt).orElse(0);
        int skip = uri.getSkipOption() == null || faults.contains(Fault.IGNORES_SKIP)
                ? 0
                : uri.getSkipOption().getValue();
        int top = uri.getTopOption() == null
                ? Integer.MAX_VALUE
                : uri.getTopOption().getValue();
        Collection<Row> rows = !ordered
                ? stored.tailMap(token).values()
                : uri.getOrderByOption().getOrders().get(0).isDescending() ? sorted.descendingSet() : sorted;
        List<Row> found = rows.stream()
                .filter(filter)
                .skip((long) skip + (ordered ? token : 0))
                .limit(Math.min(top, pageSize + 1))
                .toList();
        List<Row> page = found.subList(0, Math.min(found.size(), pageSize));
        rowsSent += page.size();
        rangedPages += ordered && uri.getTopOption() == null && uri.getFilterOption() != null ? 1 : 0;
        String link = found.size() > pageSize && !(ordered && faults.contains(Fault.CAPS_ORDERED_READS))
                ? ",\"@odata.nextLink\":\""
                        + request.with("$skip", null)
                                .with(
                                        "$skiptoken",
                                        String.valueOf(ordered ? token + skip + pageSize : found.get(pageSize).value))
                                .target()
                        + '"'
                : "";
        return LoopbackReply.of(
                200,
                "application/json",
                page.stream().map(Row::json).collect(joining(",", "{\"value\":[", "]" + link + "}")));
    }

    private Predicate<Row> test(Expression expression) {
        Binary binary = (Binary) expression;
        BinaryOperatorKind operator = binary.getOperator();
        if (operator == BinaryOperatorKind.AND) {
            return test(binary.getLeftOperand()).and(test(binary.getRightOperand()));
        }
        if (operator == BinaryOperatorKind.OR) {
            refuse(Fault.REFUSES_OR, true);
            return test(binary.getLeftOperand()).or(test(binary.getRightOperand()));
        }
        Filter.Operator comparison = Filter.Operator.valueOf(operator.name());
        String name = ((Member) binary.getLeftOperand())
                .getResourcePath()
                .getUriResourceParts()
                .get(0)
                .getSegmentValue();
        String literal = ((Literal) binary.getRightOperand())
                .getText()
                .replaceAll("^'|'$", "")
                .replace("''", "'");
        if (name.equals("V")) {
            return row -> comparison.holds(Integer.compare(row.value, Integer.parseInt(literal)));
        }
        boolean ranges = operator != BinaryOperatorKind.EQ;
        refuse(Fault.REFUSES_RANGES, ranges);
        if (ranges && faults.contains(Fault.IGNORES_RANGES)) {
            return row -> true;
        }
        if (operator == BinaryOperatorKind.LT && faults.contains(Fault.FINDS_NOTHING_BELOW)) {
            return row -> false;
        }
        int part = Integer.parseInt(name.substring(1));
        String rank = rank(part, faults.contains(Fault.DECODES_TWICE) ? literal.replace('+', ' ') : literal, comparing);
        return row -> comparison.holds(row.compared.get(part).compareTo(rank));
    }

    private void refuse(Fault fault, boolean applies) {
        if (applies && faults.contains(fault)) {
            throw new UnsupportedOperationException();
        }
    }

    private String metadata() {
        return """
                <Edmx Version="4.0"><DataServices><Schema Namespace="N"><EntityType Name="T"><Key>%s</Key>%s
                <Property Name="V" Type="Edm.Int32"/></EntityType>
                <EntityContainer Name="C"><EntitySet Name="Things" EntityType="N.T"/></EntityContainer>
                </Schema></DataServices></Edmx>""".formatted(
                parts().map(part -> "<PropertyRef Name='K" + part + "'/>").collect(joining()),
                parts().map(part -> "<Property Name='K" + part + "' Type='" + kind.types.get(part) + "'/>")
                        .collect(joining()));
    }

    private Stream<Integer> parts() {
        return IntStream.range(0, kind.types.size()).boxed();
    }

    /** The same metadata, for Olingo. */
    private final class Schema extends CsdlAbstractEdmProvider {
        @Override
        public CsdlEntityType getEntityType(FullQualifiedName name) {
            return new CsdlEntityType()
                    .setName("T")
                    .setKey(parts().map(part -> new CsdlPropertyRef().setName("K" + part))
                            .toList())
                    .setProperties(Stream.concat(
                                    parts().map(part -> new CsdlProperty()
                                            .setName("K" + part)
                                            .setType(kind.types.get(part))),
                                    Stream.of(new CsdlProperty().setName("V").setType("Edm.Int32")))
                            .toList());
        }

        @Override
        public CsdlEntitySet getEntitySet(FullQualifiedName container, String name) {
            return new CsdlEntitySet().setName(name).setType("N.T");
        }

        @Override
        public CsdlEntityContainerInfo getEntityContainerInfo(FullQualifiedName name) {
            return new CsdlEntityContainerInfo().setContainerName(new FullQualifiedName("N.C"));
        }
    }

    @Override
    public String toString() {
        return "%s sorted %s and compared %s, %s, %s rows in pages of %s"
                .formatted(kind, sorting, comparing, faults, made, pageSize);
    }
}
