package dev.sluice.odata;

import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.model.Csdl;
import dev.sluice.odata.model.Csdl.DeclaredSet;
import dev.sluice.odata.model.Csdl.Navigation;
import dev.sluice.odata.model.CsdlAnnotations;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.EntityShape;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.model.ServiceModel;
import dev.sluice.odata.model.TypeFlattener;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.ForeignKey;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableFunction;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names a model's tables and views, and builds each only when it is asked for. */
final class ODataCatalog {
    private static final int MAX_TABLES = 1_000_000;

    /** A set, and the navigation properties to follow from it: none for a table, and one or two for a view. */
    private record Route(DeclaredSet set, List<Navigation> navigations) {
        String name() {
            return Stream.concat(Stream.of(set.name()), navigations.stream().map(Navigation::name))
                    .collect(Collectors.joining("_"));
        }
    }

    private record TypeUse(String type, boolean many) {}

    private final ODataService service;
    private final ServiceModel model;
    private final boolean mayExpand;
    private final List<TableInfo> listing;
    private final Map<String, Route> routes;
    private final Map<String, String> namesByPath = new HashMap<>();
    /** Kept by type and not by table, since thousands of views may share a few hundred types. */
    private final Map<TypeUse, EntityShape> shapes = new ConcurrentHashMap<>();

    private final Map<String, TableFunction> functions;

    ODataCatalog(ODataService service, ServiceModel model, boolean withViews, boolean mayExpand) {
        this.service = service;
        this.model = model;
        this.mayExpand = mayExpand;
        List<Route> all = new ArrayList<>();
        model.sets().forEach(set -> all.add(new Route(set, List.of())));
        if (withViews) {
            model.sets().forEach(set -> addViews(set, all));
        }
        routes = Names.uniquely(all, Route::name);
        List<TableInfo> infos = new ArrayList<>();
        routes.forEach((name, route) -> {
            boolean isTable = route.navigations.isEmpty();
            if (isTable) {
                namesByPath.put(route.set.path(), name);
            }
            infos.add(new TableInfo(name, isTable ? TableInfo.Kind.TABLE : TableInfo.Kind.VIEW, remarks(route)));
        });
        listing = List.copyOf(infos);
        functions = ServiceFunction.all(service, model);
    }

    ODataService service() {
        return service;
    }

    List<TableInfo> tables() {
        return listing;
    }

    Map<String, TableFunction> functions() {
        return functions;
    }

    Table table(String name) {
        Route route = routes.get(name);
        if (route == null) {
            throw new SluiceException(ErrorCode.UNKNOWN_TABLE, "The service no longer has " + name + ".");
        }

        List<ODataResource> steps = steps(route);
        Optional<DeclaredSet> partition = service.vendor().partitionedBy(route.set.path());
        partition.ifPresent(set -> steps.add(0, resource(set)));
        return steps.size() == 1
                ? new EntitySetTable(service, steps.get(0), () -> foreignKeys(route.set, steps.get(0)))
                : new NavigationView(service, steps, partition.isPresent(), mayExpand);
    }

    private void addViews(DeclaredSet set, List<Route> all) {
        for (Navigation first : followable(set.type(), !set.singleton())) {
            all.add(new Route(set, List.of(first)));
            if (first.contained()) {
                followable(first.target(), first.many()).stream()
                        .filter(Navigation::contained)
                        .forEach(second -> all.add(new Route(set, List.of(first, second))));
            }
            if (all.size() > MAX_TABLES) {
                throw new SluiceException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The service has over " + MAX_TABLES + " views. Set navigationPropertiesAsViews=false.");
            }
        }
    }

    /** Nothing can be reached from a collection whose entities have no key. */
    private List<Navigation> followable(String type, boolean many) {
        return many && service.vendor().key(model, type).isEmpty()
                ? List.of()
                : model.navigations(type).stream()
                        .filter(navigation ->
                                model.findType(navigation.target()).isPresent())
                        .toList();
    }

    private String remarks(Route route) {
        return route.navigations.isEmpty()
                ? model.annotations(route.set).remarks()
                : model.annotations(route.navigations.get(route.navigations.size() - 1))
                        .remarks();
    }

    private List<ODataResource> steps(Route route) {
        List<ODataResource> steps = new ArrayList<>(List.of(resource(route.set)));
        for (Navigation navigation : route.navigations) {
            steps.add(resource(
                    navigation.name(), navigation.target(), false, navigation.many(), model.annotations(navigation)));
        }
        return steps;
    }

    private ODataResource resource(DeclaredSet set) {
        return resource(set.path(), set.type(), true, !set.singleton(), model.annotations(set));
    }

    private ODataResource resource(
            String name, String typeName, boolean isSet, boolean many, CsdlAnnotations annotations) {
        Csdl.StructuredType type = model.type(typeName);
        EntityShape shape = shapes.computeIfAbsent(
                new TypeUse(type.name(), many),
                use -> TypeFlattener.shape(
                                model,
                                type,
                                many ? service.vendor().key(model, type.name()) : List.of(),
                                service.formattedValues())
                        .map(field -> service.vendor().correct(type.name(), field)));
        return new ODataResource(name, type.name(), isSet, shape, many, annotations);
    }

    private List<ForeignKey> foreignKeys(DeclaredSet set, ODataResource step) {
        return model.navigations(set.type()).stream()
                .filter(navigation ->
                        !navigation.many() && !navigation.constraint().isEmpty())
                .flatMap(navigation -> foreignKey(set, step, navigation).stream())
                .toList();
    }

    private Optional<ForeignKey> foreignKey(DeclaredSet set, ODataResource step, Navigation navigation) {
        Map<String, String> constraint = navigation.constraint();
        List<Column> from = step.shape().fieldsAt(List.copyOf(constraint.keySet())).stream()
                .map(EntityField::column)
                .toList();
        List<String> to =
                constraint.values().stream().map(path -> path.replace('/', '_')).toList();
        return model.target(set, navigation)
                .map(target -> namesByPath.get(target.path()))
                .filter(table -> !from.isEmpty())
                .map(table -> new ForeignKey(set.name() + "_" + navigation.name(), from, table, to));
    }
}
