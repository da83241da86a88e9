package dev.sluice.twitter;

import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.config.Settings;
import java.util.List;

/** One configured account of X. */
final class TwitterSource implements Source {
    private final TwitterApi api;
    private final List<TwitterTable> tables;

    TwitterSource(String name, Settings settings) {
        this.api = new TwitterApi(name, settings);
        this.tables = new TwitterTables(api).all();
    }

    @Override
    public List<TableInfo> tables(Execution execution) {
        return tables.stream()
                .map(table -> new TableInfo(table.name(), TableInfo.Kind.TABLE, table.remarks()))
                .toList();
    }

    @Override
    public Table table(String name, Execution execution) {
        return tables.stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String check(Execution execution) {
        return api.check(execution);
    }

    @Override
    public String login(Prompt prompt, Execution execution) {
        return api.keyring().login(prompt, execution);
    }

    @Override
    public void close() {
        api.close();
    }
}
