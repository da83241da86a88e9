package dev.sluice.odata.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sluice.odata.model.CsdlAnnotations;
import dev.sluice.odata.model.CsdlReader;
import dev.sluice.odata.model.EntityShape;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.odata.model.ServiceModel;
import dev.sluice.odata.model.TypeFlattener;
import dev.sluice.odata.vendor.ODataVendor;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans for a set of items, at a service that takes four comparisons in a filter. */
public final class ItemPlans {
    private ItemPlans() {}

    public static ODataResource resource(String... key) {
        String metadata = """
                <Edmx Version="4.0"><DataServices><Schema Namespace="N"><EntityType Name="Item"><Key>%s</Key>
                <Property Name="Id" Type="Edm.Int32"/><Property Name="Name" Type="Edm.String"/>
                <Property Name="Price" Type="Edm.Int32"/><Property Name="Note" Type="Edm.String"/>
                </EntityType></Schema></DataServices></Edmx>""".formatted(
                Stream.of(key).map("<PropertyRef Name='%s'/>"::formatted).collect(joining()));
        try {
            ServiceModel model = CsdlReader.read(new ByteArrayInputStream(metadata.getBytes(UTF_8)));
            EntityShape shape = TypeFlattener.shape(model, model.type("N.Item"), List.of(key), false);
            return new ODataResource("Items", "N.Item", true, shape, true, CsdlAnnotations.NONE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static CollectionPlan plan(
            ODataResource resource, List<Column> columns, ScanRequest.Limit limit, Filter... filters) {
        ScanRequest request = new ScanRequest(
                columns,
                List.of(filters),
                Optional.ofNullable(limit),
                Pushdown.SAFE,
                List.of(),
                Long.MAX_VALUE,
                limit == null);
        return new CollectionPlan(
                new UrlDialect(ODataVersion.V4, 1000, 4, ODataVendor.STANDARD), resource, request, null);
    }
}
