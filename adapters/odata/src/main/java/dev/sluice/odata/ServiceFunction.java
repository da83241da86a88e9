package dev.sluice.odata;

import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.model.Csdl;
import dev.sluice.odata.model.Csdl.DeclaredSet;
import dev.sluice.odata.model.Csdl.TypeRef;
import dev.sluice.odata.model.CsdlAnnotations;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.EntityShape;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.odata.model.ServiceModel;
import dev.sluice.odata.model.TypeFlattener;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.UrlLiterals;
import dev.sluice.odata.scan.CollectionReader;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableFunction;
import dev.sluice.spi.Values;
import dev.sluice.spi.Verdict;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function import, or a function that is bound to a set or to one of its entities. In the last case the entity's key
 * comes first among the arguments.
 */
record ServiceFunction(
        ODataService service,
        ServiceModel model,
        Csdl.Function function,
        @Nullable DeclaredSet boundTo) implements TableFunction {
    private static final Verdict LOCAL = Verdict.declined("a function takes only its arguments");

    /** By name. Overloads after the first are numbered. */
    static Map<String, TableFunction> all(ODataService service, ServiceModel model) {
        List<ServiceFunction> functions = new ArrayList<>();
        for (Csdl.Function function : model.functions()) {
            if (!function.bound()) {
                functions.add(new ServiceFunction(service, model, function, null));
            } else if (!function.parameters().isEmpty()) {
                TypeRef receiver = function.parameters().get(0).type();
                model.setsOf(receiver.name()).stream()
                        .filter(set -> !(set.singleton() && receiver.collection()))
                        .forEach(set -> functions.add(new ServiceFunction(service, model, function, set)));
            }
        }
        return Collections.unmodifiableMap(Names.uniquely(functions, ServiceFunction::name));
    }

    private String name() {
        return (boundTo == null ? "" : boundTo.name() + "_") + simpleName();
    }

    private String simpleName() {
        return function.name().substring(function.name().lastIndexOf('.') + 1);
    }

    @Override
    public List<Column> parameters() {
        return Stream.concat(key().stream(), ownParameters().stream())
                .map(EntityField::column)
                .toList();
    }

    private List<EntityField> key() {
        if (boundTo == null
                || boundTo.singleton()
                || function.parameters().get(0).type().collection()) {
            return List.of();
        }
        return TypeFlattener.shape(
                        model, model.type(boundTo.type()), service.vendor().key(model, boundTo.type()), false)
                .renamed(name -> boundTo.name() + "_" + name, List.of())
                .key();
    }

    private List<EntityField> ownParameters() {
        return function.parameters().stream()
                .skip(function.bound() ? 1 : 0)
                .map(parameter -> TypeFlattener.scalar(model, parameter.name(), parameter.type()))
                .toList();
    }

    @Override
    public Table bind(List<@Nullable Object> arguments, Execution execution) {
        TypeRef result = function.result();
        TypeRef element =
                new TypeRef(result.name(), false, true, result.maxLength(), result.precision(), result.scale());
        EntityShape shape = model.findType(result.name())
                .map(type -> TypeFlattener.shape(model, type, List.of(), service.formattedValues()))
                .orElseGet(() -> TypeFlattener.scalarShape(model, "value", element))
                .map(field -> service.vendor().correct(result.name(), field));
        return new Table() {
            @Override
            public List<Column> columns() {
                return shape.columns();
            }

            @Override
            public Scan plan(ScanRequest request) {
                List<ODataAddress> spellings = Stream.of(address(arguments, false), address(arguments, true))
                        .distinct()
                        .toList();
                CollectionPlan plan = new CollectionPlan(
                        service.dialect(),
                        new ODataResource(
                                simpleName(), result.name(), false, shape, result.collection(), CsdlAnnotations.NONE),
                        new ScanRequest(request.columns(), List.of(), Optional.empty(), Pushdown.OFF),
                        null);
                return new ODataScan(
                        service,
                        filter -> LOCAL,
                        LOCAL,
                        plan.addresses(spellings.get(0)),
                        (scan, sink) -> new CollectionReader(scan, plan).readOrFail(spellings, sink),
                        Optional.empty(),
                        List.of());
            }
        };
    }

    /**
     * Arguments go in the path where they can, since some services read an alias as null.
     *
     * @param cautious whether to use an alias for each value that a web server may refuse in a path
     */
    private ODataAddress address(List<@Nullable Object> arguments, boolean cautious) {
        boolean v4 = service.dialect().version() == ODataVersion.V4;
        List<EntityField> key = key();
        Map<String, String> options = new LinkedHashMap<>();
        StringJoiner inPath = new StringJoiner(",", "(", ")");
        int index = key.size();
        for (EntityField parameter : ownParameters()) {
            String name = parameter.column().name();
            Object value = arguments.get(index++);
            String literal = literal(parameter, value);
            if (!v4) {
                if (value != null) {
                    options.put(name, literal);
                }
            } else if ((!cautious || UrlLiterals.fitsPath(literal))
                    && !parameter.column().type().equals(DataType.JSON)) {
                inPath.add(name + "=" + literal);
            } else {
                inPath.add(name + "=@" + name);
                options.put("@" + name, literal);
            }
        }
        String call = ODataAddress.segment(function.name() + (v4 ? inPath : ""));
        return new ODataAddress(boundTo == null ? call : receiver(boundTo, key, arguments) + "/" + call, options);
    }

    private String receiver(DeclaredSet set, List<EntityField> key, List<@Nullable Object> arguments) {
        StringJoiner predicate = new StringJoiner(",", "(", ")").setEmptyValue("");
        for (int i = 0; i < key.size(); i++) {
            predicate.add((key.size() == 1 ? "" : key.get(i).property() + "=") + literal(key.get(i), arguments.get(i)));
        }
        return service.dialect().set(set.path()).path() + ODataAddress.segment(predicate.toString());
    }

    private String literal(EntityField parameter, @Nullable Object value) {
        if (value == null || parameter.column().type().equals(DataType.JSON)) {
            return String.valueOf(value);
        }
        return UrlLiterals.of(parameter, value, service.dialect().version())
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.INVALID_VALUE,
                        Values.toSql(value) + " is not a value that "
                                + parameter.column().name() + " can take."));
    }
}
