package dev.sluice.odata;

import dev.sluice.http.ErrorPolicy;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpSettings;
import dev.sluice.http.Refusal;
import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.fetch.ServiceMemory;
import dev.sluice.odata.query.UrlDialect;
import dev.sluice.odata.vendor.ODataVendor;
import dev.sluice.odata.vendor.UserChoices;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableFunction;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One configured service. It reads the metadata when it is first needed, and keeps it until it is refreshed. */
final class ODataSource implements Source {

    private final HttpClient http;
    private final MetadataLoader loader;
    /** Not guarded by a lock, since a statement could not be cancelled while it waited for another's request. */
    private volatile @Nullable ODataCatalog catalog;

    ODataSource(String name, Settings settings) {
        ErrorPolicy errors = new ErrorPolicy() {
            @Override
            public boolean isTransient(Refusal refusal) {
                ODataCatalog known = catalog;
                return ErrorPolicy.super.isTransient(refusal)
                        && (known == null || !known.service().vendor().isLasting(refusal));
            }
        };
        HttpUrl root = withoutOptions(settings.get(ODataSourceType.URL));
        http = new HttpClient(name, root, settings, errors);
        loader = new MetadataLoader(http, settings);
    }

    /** A URL pasted from a browser may hold options such as {@code $top}, which would be sent for every table. */
    private static HttpUrl withoutOptions(HttpUrl url) {
        HttpUrl.Builder plain = url.newBuilder().query(null);
        url.queryParameterNames().stream()
                .filter(name -> !name.startsWith("$"))
                .forEach(name -> plain.addQueryParameter(name, url.queryParameter(name)));
        return plain.build();
    }

    @Override
    public List<TableInfo> tables(Execution execution) {
        return catalog(execution).tables();
    }

    @Override
    public Table table(String name, Execution execution) {
        return catalog(execution).table(name);
    }

    @Override
    public Map<String, TableFunction> functions(Execution execution) {
        return catalog(execution).functions();
    }

    @Override
    public void refresh(Execution execution) {
        use(loader.current(execution));
    }

    @Override
    public int parallelism() {
        return http.parallelism();
    }

    @Override
    public String check(Execution execution) {
        ODataCatalog current = use(loader.current(execution));
        String vendor = current.service().vendor().description();
        long views = current.tables().stream()
                .filter(table -> table.kind() == TableInfo.Kind.VIEW)
                .count();
        return "OData " + current.service().dialect().version().number() + ", "
                + (current.tables().size() - views) + " tables, " + views + " views"
                + (vendor.isEmpty() ? "" : ". " + vendor);
    }

    @Override
    public String login(Prompt prompt, Execution execution) {
        return http.login(prompt, execution);
    }

    @Override
    public void close() {
        http.close();
    }

    private ODataCatalog catalog(Execution execution) {
        ODataCatalog known = catalog;
        return known == null ? use(loader.recent(execution)) : known;
    }

    private ODataCatalog use(MetadataLoader.Metadata metadata) {
        Settings settings = http.settings();
        List<String> path = http.root().encodedPathSegments();
        UserChoices user = new UserChoices(
                http.customParameters(),
                settings.find(HttpSettings.CUSTOM_HEADERS).orElse(Map.of()).keySet(),
                path.subList(Math.min(metadata.root().pathSize() - 1, path.size()), path.size()));
        ODataVendor vendor = ODataVendor.recognise(metadata.model(), user);
        UrlDialect dialect = new UrlDialect(
                settings.find(ODataSourceType.VERSION).orElse(metadata.model().version()),
                settings.get(ODataSourceType.MAX_URL_LENGTH)
                        - http.show(metadata.root()).length(),
                settings.get(ODataSourceType.MAX_FILTER_TERMS),
                vendor);
        ODataService service = new ODataService(
                http,
                metadata.root(),
                dialect,
                settings.get(ODataSourceType.FORMAT),
                settings.find(ODataSourceType.PAGE_SIZE).orElse(vendor.pageSize()),
                settings.get(ODataSourceType.FORMATTED_VALUES),
                settings.get(ODataSourceType.ACCEPT_UNCHECKED_PAGE),
                new ServiceMemory());
        ODataCatalog built = new ODataCatalog(
                service,
                metadata.model(),
                settings.get(ODataSourceType.VIEWS),
                settings.get(ODataSourceType.SUPPORTS_EXPAND));
        catalog = built;
        return built;
    }
}
