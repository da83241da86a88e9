package dev.sluice.rest;

import static java.util.Comparator.comparingInt;

import dev.sluice.rest.fetch.EndpointSampler;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A profile's endpoints as tables, and their arrays as views. */
final class RestSource implements Source {
    private final Profile profile;
    private final RestApi api;
    private final EndpointSampler sampler;
    private final EndpointInference inference;

    RestSource(Profile profile, RestApi api) {
        this.profile = profile;
        this.api = api;
        this.sampler = new EndpointSampler(api, profile);
        this.inference = new EndpointInference(api, profile, sampler);
    }

    /** Makes no call, so it lists a view only once the array's columns are written or have been inferred. */
    @Override
    public List<TableInfo> tables(Execution execution) {
        Map<String, TableInfo> tables = new LinkedHashMap<>();
        for (Endpoint endpoint : profile.endpoints()) {
            tables.put(
                    Names.fold(endpoint.name()),
                    new TableInfo(endpoint.name(), TableInfo.Kind.TABLE, endpoint.description()));
        }
        for (Endpoint endpoint : profile.endpoints()) {
            for (RecordField field : inference.known(endpoint).columns()) {
                if (!field.children().isEmpty()) {
                    String name = ArrayView.name(endpoint, field);
                    String remarks = "The elements of " + endpoint.name() + "." + field.name();
                    tables.putIfAbsent(Names.fold(name), new TableInfo(name, TableInfo.Kind.VIEW, remarks));
                }
            }
        }
        return List.copyOf(tables.values());
    }

    @Override
    public Table table(String name, Execution execution) {
        return profile.endpoint(name)
                .<Table>map(endpoint ->
                        new EndpointTable(api, inference, inference.describe(endpoint, execution), execution))
                .or(() -> unlisted(name, execution))
                .orElseThrow(() -> new SluiceException(ErrorCode.UNKNOWN_TABLE, "There is no endpoint " + name + "."));
    }

    @Override
    public Optional<Table> unlisted(String name, Execution execution) {
        return profile.endpoints().stream()
                .filter(endpoint -> Names.fold(name).startsWith(Names.fold(endpoint.name()) + "_"))
                .sorted(comparingInt(endpoint -> -endpoint.name().length()))
                .flatMap(endpoint -> view(name, inference.describe(endpoint, execution), execution).stream())
                .findFirst();
    }

    private Optional<Table> view(String name, Endpoint endpoint, Execution execution) {
        return endpoint.columns().stream()
                .filter(field -> field.type().kind() == DataType.Kind.JSON)
                .filter(field -> ArrayView.name(endpoint, field).equalsIgnoreCase(name))
                .findFirst()
                .map(array -> array.children().isEmpty() ? inference.describeArray(endpoint, array, execution) : array)
                .filter(array -> !array.children().isEmpty())
                .map(array -> new ArrayView(
                        new EndpointTable(api, inference, endpoint, execution),
                        endpoint,
                        array,
                        inference.infersView(endpoint, array),
                        api));
    }

    /** Browsing is no reason to send a POST, nor to fail for want of a parameter's value. */
    @Override
    public Table browse(String name, Execution execution) {
        return profile.endpoint(name)
                .filter(endpoint -> !sampler.isFreeToCall(endpoint))
                .<Table>map(
                        endpoint -> new EndpointTable(api, inference, inference.withoutCalling(endpoint), execution))
                .orElseGet(() -> table(name, execution));
    }

    @Override
    public void refresh(Execution execution) {
        inference.restart(execution);
    }

    @Override
    public void beginLoad(Execution load) {
        inference.restart(load);
    }

    @Override
    public int parallelism() {
        return api.client().parallelism();
    }

    @Override
    public boolean findMoreColumns(Execution load) {
        return inference.surveyFurther(load);
    }

    @Override
    public String check(Execution execution) {
        String count = profile.endpoints().size() + (profile.endpoints().size() == 1 ? " endpoint" : " endpoints");
        Optional<Endpoint> free =
                profile.endpoints().stream().filter(sampler::isFreeToCall).findFirst();
        free.ifPresent(endpoint -> sampler.sample(endpoint, execution));
        return count
                + free.map(endpoint -> "; " + endpoint.name() + " answers")
                        .orElse("; none was called, since each is a POST or lacks an example of a parameter");
    }

    @Override
    public String login(Prompt prompt, Execution execution) {
        return api.login(prompt, execution);
    }

    @Override
    public void close() {
        api.close();
    }
}
