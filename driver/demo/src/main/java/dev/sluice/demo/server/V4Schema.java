package dev.sluice.demo.server;

import static dev.sluice.demo.server.EntityCatalog.NAMESPACE;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.List;
import org.apache.olingo.commons.api.edm.FullQualifiedName;
import org.apache.olingo.commons.api.edm.provider.CsdlAbstractEdmProvider;
import org.apache.olingo.commons.api.edm.provider.CsdlComplexType;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityContainer;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityContainerInfo;
import org.apache.olingo.commons.api.edm.provider.CsdlEntitySet;
import org.apache.olingo.commons.api.edm.provider.CsdlEntityType;
import org.apache.olingo.commons.api.edm.provider.CsdlNavigationProperty;
import org.apache.olingo.commons.api.edm.provider.CsdlNavigationPropertyBinding;
import org.apache.olingo.commons.api.edm.provider.CsdlProperty;
import org.apache.olingo.commons.api.edm.provider.CsdlPropertyRef;
import org.apache.olingo.commons.api.edm.provider.CsdlReferentialConstraint;
import org.apache.olingo.commons.api.edm.provider.CsdlSchema;
import org.jspecify.annotations.Nullable;

/** A catalog as Olingo's CSDL. Version 4 has no timestamp without a zone, so one is served as an instant in UTC. */
final class V4Schema extends CsdlAbstractEdmProvider {
    private static final String DOCUMENT = "Document";

    private final CsdlSchema schema;

    V4Schema(EntityCatalog catalog) {
        schema = new CsdlSchema()
                .setNamespace(NAMESPACE)
                .setComplexTypes(List.of(new CsdlComplexType().setName(DOCUMENT).setOpenType(true)))
                .setEntityTypes(
                        catalog.sets().stream().map(set -> type(catalog, set)).toList())
                .setEntityContainer(new CsdlEntityContainer()
                        .setName("Container")
                        .setEntitySets(catalog.sets().stream()
                                .map(set -> entitySet(catalog, set))
                                .toList()));
    }

    private static CsdlEntitySet entitySet(EntityCatalog catalog, EntitySet set) {
        return new CsdlEntitySet()
                .setName(set.name())
                .setType(qualified(set.typeName()))
                .setNavigationPropertyBindings(catalog.navigationsOf(set).stream()
                        .map(navigation -> new CsdlNavigationPropertyBinding()
                                .setPath(navigation.name())
                                .setTarget(navigation.to()))
                        .toList());
    }

    private static CsdlEntityType type(EntityCatalog catalog, EntitySet set) {
        return new CsdlEntityType()
                .setName(set.typeName())
                .setKey(set.key().stream()
                        .map(name -> new CsdlPropertyRef().setName(name))
                        .toList())
                .setProperties(set.columns().stream().map(V4Schema::property).toList())
                .setNavigationProperties(catalog.navigationsOf(set).stream()
                        .map(navigation -> navigation(catalog, navigation))
                        .toList());
    }

    private static CsdlNavigationProperty navigation(EntityCatalog catalog, EntityNavigation navigation) {
        CsdlReferentialConstraint constraint = new CsdlReferentialConstraint()
                .setProperty(navigation.fromColumn())
                .setReferencedProperty(navigation.toColumn());
        return new CsdlNavigationProperty()
                .setName(navigation.name())
                .setType(qualified(catalog.set(navigation.to()).typeName()))
                .setCollection(navigation.many())
                .setReferentialConstraints(navigation.many() ? List.of() : List.of(constraint));
    }

    private static CsdlProperty property(Column column) {
        DataType type = column.type();
        CsdlProperty property = new CsdlProperty()
                .setName(column.name())
                .setNullable(column.nullable())
                .setType(
                        switch (type.kind()) {
                            case BOOLEAN -> "Edm.Boolean";
                            case SMALLINT -> "Edm.Int16";
                            case INTEGER -> "Edm.Int32";
                            case BIGINT -> "Edm.Int64";
                            case DECIMAL -> "Edm.Decimal";
                            case REAL -> "Edm.Single";
                            case DOUBLE -> "Edm.Double";
                            case VARCHAR -> "Edm.String";
                            case JSON -> NAMESPACE + "." + DOCUMENT;
                            case BINARY -> "Edm.Binary";
                            case DATE -> "Edm.Date";
                            case TIME -> "Edm.TimeOfDay";
                            case TIMESTAMP, INSTANT -> "Edm.DateTimeOffset";
                        });
        if (type.precision() == DataType.UNSPECIFIED) {
            return property;
        }
        return type.kind() == DataType.Kind.DECIMAL
                ? property.setPrecision(type.precision()).setScale(type.scale())
                : property.setMaxLength(type.precision());
    }

    private static FullQualifiedName qualified(String name) {
        return new FullQualifiedName(NAMESPACE, name);
    }

    @Override
    public List<CsdlSchema> getSchemas() {
        return List.of(schema);
    }

    @Override
    public @Nullable CsdlEntityType getEntityType(FullQualifiedName name) {
        return schema.getEntityType(name.getName());
    }

    @Override
    public @Nullable CsdlComplexType getComplexType(FullQualifiedName name) {
        return schema.getComplexType(name.getName());
    }

    @Override
    public CsdlEntityContainer getEntityContainer() {
        return schema.getEntityContainer();
    }

    @Override
    public CsdlEntityContainerInfo getEntityContainerInfo(@Nullable FullQualifiedName name) {
        return new CsdlEntityContainerInfo()
                .setContainerName(qualified(getEntityContainer().getName()));
    }

    @Override
    public @Nullable CsdlEntitySet getEntitySet(FullQualifiedName container, String name) {
        return getEntityContainer().getEntitySet(name);
    }
}
