package dev.sluice.rest;

import static java.util.stream.Collectors.toSet;

import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Inputs;
import dev.sluice.spi.NestedArray;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An endpoint as a table: its records' fields, then the parameters that echo. */
final class EndpointTable implements Table {
    private final RestApi api;
    private final EndpointInference inference;
    private final Execution statement;
    private final List<ParameterColumn> arguments;
    private final List<Column> columns;

    /** It gains the columns of its arrays once they are asked for, so that a load notices when those are outgrown. */
    private Endpoint endpoint;

    /** The endpoint has columns. */
    EndpointTable(RestApi api, EndpointInference inference, Endpoint endpoint, Execution statement) {
        this.statement = statement;
        this.api = api;
        this.inference = inference;
        this.endpoint = endpoint;
        this.arguments = endpoint.request().variables().stream()
                .map(param -> ParameterColumn.of(param, endpoint))
                .toList();
        this.columns = Stream.concat(
                        endpoint.columns().stream().map(RecordField::column),
                        arguments.stream().filter(ParameterColumn::echo).map(ParameterColumn::column))
                .toList();
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<Column> key() {
        return endpoint.key().stream()
                .flatMap(name -> columns.stream().filter(column -> column.name().equalsIgnoreCase(name)))
                .toList();
    }

    @Override
    public boolean hasKey() {
        return !endpoint.key().isEmpty();
    }

    @Override
    public List<NestedArray> arrays(Set<String> expected) {
        Endpoint before = endpoint;
        endpoint = before.withColumns(before.columns().stream()
                .map(field -> field.type().kind() == DataType.Kind.JSON
                                && field.children().isEmpty()
                                && !inference.infersColumns(before)
                        ? inference.describeArray(before, field, statement)
                        : field)
                .toList());
        List<RecordField> arrays = new ArrayList<>();
        endpoint.columns().stream().filter(field -> !field.children().isEmpty()).forEach(arrays::add);
        for (String name : expected) {
            if (arrays.stream().noneMatch(array -> array.name().equalsIgnoreCase(name))) {
                arrays.add(endpoint.column(name)
                        .filter(field -> field.type().equals(DataType.JSON))
                        .orElse(RecordField.of(name, JsonNodes.ROOT, DataType.JSON)));
            }
        }
        return arrays.stream()
                .<NestedArray>map(
                        array -> new ArrayView(this, endpoint, array, inference.infersView(endpoint, array), api))
                .toList();
    }

    @Override
    public Inputs inputs() {
        List<Set<Column>> sufficient = List.of(Set.of());
        for (ParameterColumn argument : arguments) {
            if (argument.param().needsValue()) {
                sufficient = sufficient.stream()
                        .flatMap(given -> argument.inputs().map(column -> with(given, column)))
                        .toList();
            }
        }
        return new Inputs(arguments.stream().flatMap(ParameterColumn::inputs).collect(toSet()), sufficient);
    }

    private static Set<Column> with(Set<Column> columns, Column another) {
        Set<Column> all = new HashSet<>(columns);
        all.add(another);
        return all;
    }

    @Override
    public Scan plan(ScanRequest request) {
        // A filter would make the scan's request differ from the POST that has just been sent to learn the columns.
        boolean pushes = request.pushdown() != Pushdown.OFF && !inference.holdsPost(endpoint, statement);
        return new EndpointScan(
                api,
                inference,
                endpoint,
                request,
                new CallPlan(
                        endpoint, arguments, request, pushes, statement.load().flatMap(Execution.Load::cursorBound)),
                statement);
    }
}
