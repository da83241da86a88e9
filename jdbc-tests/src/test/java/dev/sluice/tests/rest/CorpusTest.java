package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Corpus;
import dev.sluice.tests.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real APIs' replies and OpenAPI documents. */
class CorpusTest extends CommandFixture {
    private static final String CAD_PRICE = """
            SELECT t1."bpi_usd_rate_float", t2."rates_cad", (t1."bpi_usd_rate_float" * t2."rates_cad") as CAD_Coin_Price
            FROM warehouse."exchange_rate_new" t2, warehouse."coin_price_new" t1 group by 1,2
            """;

    private void serve(String path, String file) {
        api.on(path, Corpus.path("rest/" + file));
    }

    @Test
    void pricesACoinInCanadianDollars() throws Exception {
        serve("/coin", "coin_price.json");
        serve("/rates", "exchange_rates.json");
        connect("coin_price_new: {path: /coin}\nexchange_rate_new: {path: /rates}");
        assertCadPrice(CAD_PRICE.replace("warehouse.", ""));
        assertThat(update("LOAD INTO coin_price_new SELECT * FROM coin_price_new"))
                .isEqualTo(1);
        assertThat(update("LOAD INTO exchange_rate_new SELECT * FROM exchange_rate_new"))
                .isEqualTo(1);
        assertCadPrice(CAD_PRICE);
        assertThat(columns("exchange_rate_new")).contains("rates_JPY DOUBLE", "time_last_updated BIGINT");
    }

    private void assertCadPrice(String sql) throws Exception {
        assertThat(rows(sql)).singleElement().satisfies(row -> {
            assertThat(row).startsWith("61250.125|1.36|");
            assertThat(Math.round(100 * Double.parseDouble(row.replaceAll(".*\\|", ""))))
                    .isEqualTo(8330017);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            github_issues_page1.json    ; 3   ; user_login           ; octokit-fixture-user-a
            jira_issues.json            ; 1   ; fields_status_name   ; Ready
            zendesk_tickets.json        ; 2   ; via_channel          ; email
            mollie_chargebacks_hal.json ; 1   ; amount_value         ; 43.38
            worldbank_gdp.json          ; 57  ; "date"               ; 2016
            socrata_powerball_rows.json ; 780 ; sid                  ; 1
            x_stream.ndjson             ; 7   ; data_id              ; 1377650090979439327
            stripe_invoice.json         ; 1   ; amount_due           ; 4000
            open_meteo_forecast.json    ; 1   ; current_weather_code ; 3
            coin_price.json             ; 1   ; bpi_usd_rate_float   ; 61250.125
            exchange_rates.json         ; 1   ; rates_cad            ; 1.36
            """)
    void findsTheRowsWithNoHints(String file, int count, String column, String first) throws Exception {
        serve("/x", file);
        // These two are one page of several, and the server has no other.
        boolean partial = file.matches("(jira|mollie).*");
        if (partial) {
            connect("t: {path: /x}");
            assertThatThrownBy(() -> rows("SELECT * FROM t")).hasMessageContaining("there are more pages");
            Files.delete(profile());
        }
        assertThat((partial ? add("/x", "--paging", "none") : add("/x")).status())
                .isZero();
        assertThat(sluiceProfile("test", profile()).text())
                .startsWith("t: ok, " + count + " row")
                .hasLineCount(1);
        connect(profile());
        List<String> written = rows("SELECT * FROM t");
        assertThat(written).hasSize(count);
        assertThat(rows("SELECT " + column + " FROM t")).first().isEqualTo(first);
        connect("t: {path: /x" + (partial ? ", paging: {scheme: none}}" : "}"));
        assertThat(rows("SELECT * FROM t")).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            open_meteo_forecast.json ; /hourly      ; parallel ; 168 ; weather_code ; 2
            open_meteo_forecast.json ; /daily       ; parallel ; 7   ; "time"       ; 2023-11-13
            open_meteo_forecast.json ; /minutely_15 ; parallel ; 288 ; weather_code ; 2
            stripe_invoice.json      ; /lines/data  ; array    ; 1   ; plan_id      ; silver41294
            coin_price.json          ; /bpi         ; map      ; 3   ; rate_float   ; 61250.125
            exchange_rates.json      ; /rates       ; map      ; 8   ; "key"        ; USD
            """)
    void offersOtherRowsAsChoices(String file, String rows, String shape, int count, String column, String first)
            throws Exception {
        serve("/x", file);
        assertThat(sluiceProfile("add", "t", api.url() + "/x", "-p", profile()).text())
                .containsPattern(count + " rows? .* --rows " + rows + " --shape " + shape);
        assertThat(add("/x", "--rows", rows, "--shape", shape).status()).isZero();
        connect(profile());
        assertThat(rows("SELECT " + column + " FROM t")).hasSize(count).first().isEqualTo(first);
    }

    @Test
    void namesPositionalColumnsFromTheEnvelope() throws Exception {
        serve("/x", "socrata_powerball_rows.json");
        connect("t: {path: /x}");
        assertThat(rows("SELECT winning_numbers, multiplier FROM t")).last().isEqualTo("07 19 21 42 69 12|2");
    }

    @ParameterizedTest
    @CsvSource({"petstore-3.0.yaml, 6", "open-meteo-3.0.yml, 1", "pokeapi-3.1.yml, 100"})
    void importsOpenApiDocuments(String document, int endpoints) throws Exception {
        assertThat(sluiceProfile("import", Corpus.path("rest/openapi/" + document), "-p", profile())
                        .text())
                .contains("Wrote " + endpoints + " endpoint");
        assertThat(sluiceProfile("test", profile(), "--offline").status()).isZero();
        assertThat(Schemas.violations(Schemas.PROFILE, Files.readString(profile())))
                .isEmpty();
        connect(profile(), "url=" + api.url());
        assertThat(Sql.rows(connection.getMetaData().getColumns(null, "rest", "%", "_record"), "TABLE_NAME"))
                .hasSize(endpoints);
        assertThat(api.calls).isEmpty();
    }

    @Test
    void importedEndpointsCanBeQueried() throws Exception {
        api.on(
                "/api/v2/berry/",
                call -> call.reply(
                        call.query("offset") == null
                                ? "{'count': 2, 'next': '" + api.url()
                                        + "/api/v2/berry/?offset=1', 'results': [{'name': 'cheri'}]}"
                                : "{'count': 2, 'next': null, 'results': [{'name': 'oran'}]}"));
        api.on("/api/v2/berry/cheri/", "{'id': 1, 'name': 'cheri', 'size': 20}");
        serve("/v1/forecast", "open_meteo_forecast.json");
        sluiceProfile("import", Corpus.path("rest/openapi/pokeapi-3.1.yml"), "-p", profile(), "--url", api.url());
        connect(profile());
        assertThat(rows("SELECT name FROM berry_list")).containsExactly("cheri", "oran");
        assertThat(rows("SELECT id, size FROM berry_retrieve WHERE id_param = 'cheri'"))
                .containsExactly("1|20");
        sluiceProfile("import", Corpus.path("rest/openapi/open-meteo-3.0.yml"), "-p", profile(), "--force");
        connect(profile(), "url=" + api.url());
        assertThat(rows("SELECT longitude FROM v1_forecast WHERE latitude_param = 52.52 AND longitude_param = 13.41"))
                .containsExactly("13.419998");
    }

    @Test
    void theExampleProfilesReadTheirApisReplies() throws Exception {
        serve("/repos/o/r/issues", "github_issues_page1.json");
        serve("/latest/USD", "exchange_rates.json");
        api.on(
                "/repos/o/r/issues/\\d+/comments",
                call -> call.reply(call.path().contains("/13/") ? "[{'id': 5}]" : "[]"));
        api.on("/prices/BTC-USD/spot", "{'data': {'amount': '61250.12', 'base': 'BTC', 'currency': 'USD'}}");
        connect(Path.of("../examples/github.yaml"), "url=" + api.url());
        assertThat(rows("""
                SELECT i.title, c.id FROM issues i
                JOIN comments c ON c.owner = i.owner AND c.repo = i.repo AND c.issue_number = i.number
                WHERE i.owner = 'o' AND i.repo = 'r'""")).containsExactly("Test issue 13|5");
        connect(Path.of("../examples/exchange-rates.yaml"), "url=" + api.url());
        assertThat(rows("SELECT rates_CAD FROM latest")).containsExactly("1.36");
        assertThat(rows("SELECT currency FROM rates WHERE rate > 100")).containsExactly("JPY");
        connect(Path.of("../examples/coin-price.yaml"), "url=" + api.url());
        assertThat(rows("SELECT data_amount FROM spot WHERE pair = 'BTC-USD'")).containsExactly("61250.12");
    }
}
