package dev.sluice.rest;

import dev.sluice.http.HttpSettings;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Profile;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Registers {@code type: rest}. */
public final class RestSourceType implements SourceType {
    public static final Setting<Path> PROFILE =
            Setting.path("profile", "the file that describes the API").asRequired();

    @Override
    public String name() {
        return "rest";
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(Stream.of(PROFILE), HttpSettings.ALL.stream()).toList();
    }

    @Override
    public Source create(String name, Settings settings) {
        Profile profile = Profile.read(settings.get(PROFILE));
        return new RestSource(profile, new RestApi(name, profile, settings));
    }
}
