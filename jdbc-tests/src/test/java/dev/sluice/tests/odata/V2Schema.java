package dev.sluice.tests.odata;

import static dev.sluice.demo.server.EntityCatalog.NAMESPACE;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.List;
import java.util.function.Function;
import org.apache.olingo.odata2.api.edm.EdmMultiplicity;
import org.apache.olingo.odata2.api.edm.EdmSimpleTypeKind;
import org.apache.olingo.odata2.api.edm.FullQualifiedName;
import org.apache.olingo.odata2.api.edm.provider.Association;
import org.apache.olingo.odata2.api.edm.provider.AssociationEnd;
import org.apache.olingo.odata2.api.edm.provider.AssociationSet;
import org.apache.olingo.odata2.api.edm.provider.AssociationSetEnd;
import org.apache.olingo.odata2.api.edm.provider.EdmProvider;
import org.apache.olingo.odata2.api.edm.provider.EntityContainer;
import org.apache.olingo.odata2.api.edm.provider.EntityContainerInfo;
import org.apache.olingo.odata2.api.edm.provider.EntitySet;
import org.apache.olingo.odata2.api.edm.provider.EntityType;
import org.apache.olingo.odata2.api.edm.provider.Facets;
import org.apache.olingo.odata2.api.edm.provider.Key;
import org.apache.olingo.odata2.api.edm.provider.NavigationProperty;
import org.apache.olingo.odata2.api.edm.provider.Property;
import org.apache.olingo.odata2.api.edm.provider.PropertyRef;
import org.apache.olingo.odata2.api.edm.provider.Schema;
import org.apache.olingo.odata2.api.edm.provider.SimpleProperty;

/** A catalog as Olingo 2's model, with an association for each navigation property. */
final class V2Schema extends EdmProvider {
    private final EntityCatalog catalog;
    private final EntityContainer container = new EntityContainer();
    private final Schema schema = new Schema();

    V2Schema(EntityCatalog catalog) {
        this.catalog = catalog;
        container.setName("Container").setDefaultEntityContainer(true);
        container.setEntitySets(catalog.sets().stream()
                .map(set -> new EntitySet().setName(set.name()).setEntityType(typeOf(set.name())))
                .toList());
        container.setAssociationSets(catalog.navigations().stream()
                .map(navigation -> new AssociationSet()
                        .setName(name(navigation).getName())
                        .setAssociation(name(navigation))
                        .setEnd1(new AssociationSetEnd().setRole("From").setEntitySet(navigation.from()))
                        .setEnd2(new AssociationSetEnd().setRole("To").setEntitySet(navigation.to())))
                .toList());
        schema.setNamespace(NAMESPACE)
                .setEntityContainers(List.of(container))
                .setAssociations(
                        catalog.navigations().stream().map(this::association).toList())
                .setEntityTypes(catalog.sets().stream()
                        .map(set -> new EntityType()
                                .setName(set.typeName())
                                .setKey(new Key()
                                        .setKeys(set.key().stream()
                                                .map(name -> new PropertyRef().setName(name))
                                                .toList()))
                                .setProperties(set.columns().stream()
                                        .map(V2Schema::property)
                                        .toList())
                                .setNavigationProperties(catalog.navigationsOf(set).stream()
                                        .map(navigation -> new NavigationProperty()
                                                .setName(navigation.name())
                                                .setRelationship(name(navigation))
                                                .setFromRole("From")
                                                .setToRole("To"))
                                        .toList()))
                        .toList());
    }

    private Association association(EntityNavigation navigation) {
        return new Association()
                .setName(name(navigation).getName())
                .setEnd1(end("From", navigation.from(), !navigation.many()))
                .setEnd2(end("To", navigation.to(), navigation.many()));
    }

    private AssociationEnd end(String role, String set, boolean many) {
        return new AssociationEnd()
                .setRole(role)
                .setType(typeOf(set))
                .setMultiplicity(many ? EdmMultiplicity.MANY : EdmMultiplicity.ZERO_TO_ONE);
    }

    private static Property property(Column column) {
        Facets facets = new Facets().setNullable(column.nullable());
        if (column.type().scale() != DataType.UNSPECIFIED) {
            facets.setPrecision(column.type().precision())
                    .setScale(column.type().scale());
        }
        return new SimpleProperty()
                .setName(column.name())
                .setFacets(facets)
                .setType(
                        switch (column.type().kind()) {
                            case BOOLEAN -> EdmSimpleTypeKind.Boolean;
                            case SMALLINT -> EdmSimpleTypeKind.Int16;
                            case INTEGER -> EdmSimpleTypeKind.Int32;
                            case BIGINT -> EdmSimpleTypeKind.Int64;
                            case DECIMAL -> EdmSimpleTypeKind.Decimal;
                            case REAL -> EdmSimpleTypeKind.Single;
                            case DOUBLE -> EdmSimpleTypeKind.Double;
                            case VARCHAR, JSON -> EdmSimpleTypeKind.String;
                            case BINARY -> EdmSimpleTypeKind.Binary;
                            case TIME -> EdmSimpleTypeKind.Time;
                            case DATE, TIMESTAMP -> EdmSimpleTypeKind.DateTime;
                            case INSTANT -> EdmSimpleTypeKind.DateTimeOffset;
                        });
    }

    private FullQualifiedName typeOf(String set) {
        return new FullQualifiedName(NAMESPACE, catalog.set(set).typeName());
    }

    private static FullQualifiedName name(EntityNavigation navigation) {
        return new FullQualifiedName(NAMESPACE, navigation.from() + "_" + navigation.name());
    }

    private static <T> T named(List<T> all, Function<T, String> nameOf, String name) {
        return all.stream()
                .filter(item -> nameOf.apply(item).equals(name))
                .findFirst()
                .orElse(null);
    }

    @Override
    public List<Schema> getSchemas() {
        return List.of(schema);
    }

    @Override
    public EntityContainerInfo getEntityContainerInfo(String name) {
        return name == null || name.equals(container.getName()) ? container : null;
    }

    @Override
    public EntityType getEntityType(FullQualifiedName name) {
        return named(schema.getEntityTypes(), EntityType::getName, name.getName());
    }

    @Override
    public Association getAssociation(FullQualifiedName name) {
        return named(schema.getAssociations(), Association::getName, name.getName());
    }

    @Override
    public EntitySet getEntitySet(String containerName, String name) {
        return named(container.getEntitySets(), EntitySet::getName, name);
    }

    @Override
    public AssociationSet getAssociationSet(String containerName, FullQualifiedName name, String set, String role) {
        return named(container.getAssociationSets(), AssociationSet::getName, name.getName());
    }
}
