package dev.sluice.odata;

import dev.sluice.http.HttpSettings;
import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.Names;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The source type {@code odata}, and its settings. */
public final class ODataSourceType implements SourceType {
    static final Setting<HttpUrl> URL = HttpSettings.URL.asRequired();
    static final Setting<Boolean> VIEWS = Setting.flag(
                    "navigationPropertiesAsViews", "whether each navigation property is shown as a view")
            .withDefault("true");
    static final Setting<Boolean> SUPPORTS_EXPAND = Setting.flag(
                    "supportsExpand", "whether views are read with $expand, and not parent by parent")
            .withDefault("true");
    static final Setting<ODataVersion> VERSION =
            Setting.of("odataVersion", "2, 3 or 4; by default, what the metadata says", ODataSourceType::version);
    static final Setting<ODataService.Format> FORMAT = Setting.choice(
                    "dataFormat", ODataService.Format.class, "the format to ask for: json, atom, or auto for either")
            .withDefault("auto");
    static final Setting<Integer> PAGE_SIZE =
            Setting.integer("pageSize", 1, 1_000_000, "the rows to ask for in a page; by default, the service chooses");
    static final Setting<Path> METADATA_FILE =
            Setting.path("metadataFile", "a saved $metadata document to read in place of the service's");
    static final Setting<Duration> METADATA_CACHE = Setting.duration(
                    "metadataCache", "how long new connections may reuse metadata; 0 for never")
            .withDefault("10m");
    static final Setting<Boolean> FORMATTED_VALUES = Setting.flag(
                    "formattedValues", "whether Dataverse's display text is added, in columns named *_Formatted")
            .withDefault("false");
    static final Setting<Integer> MAX_URL_LENGTH = Setting.integer(
                    "maxUrlLength", 1000, 1_000_000, "the longest URL to send; longer filters are split")
            .withDefault("2000");
    static final Setting<Integer> MAX_FILTER_TERMS = Setting.integer(
                    "maxFilterTerms", 1, 1000, "the most comparisons in one $filter; longer lists are split")
            .withDefault("15");

    static final Setting<Boolean> ACCEPT_UNCHECKED_PAGE = Setting.flag(
                    "acceptUncheckedPage",
                    "whether a round number of rows with no link passes as whole when nothing can check it")
            .withDefault("false");

    @Override
    public String name() {
        return "odata";
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.<Setting<?>>concat(
                        HttpSettings.ALL.stream().map(setting -> setting.equals(HttpSettings.URL) ? URL : setting),
                        Stream.of(
                                VIEWS,
                                SUPPORTS_EXPAND,
                                VERSION,
                                FORMAT,
                                PAGE_SIZE,
                                METADATA_FILE,
                                METADATA_CACHE,
                                FORMATTED_VALUES,
                                MAX_URL_LENGTH,
                                MAX_FILTER_TERMS,
                                ACCEPT_UNCHECKED_PAGE))
                .toList();
    }

    @Override
    public Source create(String name, Settings settings) {
        return new ODataSource(name, settings);
    }

    private static ODataVersion version(String text) {
        return switch (Names.fold(text).replaceAll("^v|\\.01?$", "")) {
            case "2" -> ODataVersion.V2;
            case "3" -> ODataVersion.V3;
            case "4" -> ODataVersion.V4;
            default -> throw new IllegalArgumentException("must be 2, 3 or 4");
        };
    }
}
