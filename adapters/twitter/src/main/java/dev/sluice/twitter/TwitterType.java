package dev.sluice.twitter;

import dev.sluice.http.HttpSettings;
import dev.sluice.http.auth.AuthSettings;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.stream.Stream;

/** The source type {@code twitter}, and its settings. */
public final class TwitterType implements SourceType {
    /** How far back a search goes. */
    enum SearchScope {
        RECENT,
        ARCHIVE
    }

    static final Setting<Secret> BEARER_TOKEN = Setting.secret("bearerToken", "the app's bearer token");
    static final Setting<Secret> CONSUMER_KEY = Setting.secret("consumerKey", "the app's API key, for OAuth 1.0a");
    static final Setting<Secret> CONSUMER_SECRET = Setting.secret("consumerSecret", "the app's API key secret");
    static final Setting<Secret> ACCESS_TOKEN = Setting.secret("accessToken", "a user's OAuth 1.0a access token");
    static final Setting<Secret> ACCESS_TOKEN_SECRET = Setting.secret("accessTokenSecret", "the secret of accessToken");
    static final Setting<Integer> MAX_READS = Setting.integer(
                    "maxReads",
                    1,
                    Integer.MAX_VALUE,
                    "the most posts, users and other items that a statement may pay for")
            .withDefault("2000");
    static final Setting<SearchScope> SEARCH = Setting.choice(
                    "search", SearchScope.class, "recent searches the last 7 days; archive searches everything")
            .withDefault("recent");
    static final Setting<Vocabulary> VOCABULARY = Setting.choice(
                    "vocabulary", Vocabulary.class, "whether requests say tweet.fields or post.fields")
            .withDefault("tweet");

    @Override
    public String name() {
        return "twitter";
    }

    @Override
    public List<Setting<?>> settings() {
        List<Setting<?>> own = List.of(
                BEARER_TOKEN,
                CONSUMER_KEY,
                CONSUMER_SECRET,
                ACCESS_TOKEN,
                ACCESS_TOKEN_SECRET,
                MAX_READS,
                SEARCH,
                VOCABULARY);
        return Stream.of(own, AuthSettings.OAUTH2, HttpSettings.TRANSPORT)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public Source create(String name, Settings settings) {
        return new TwitterSource(name, settings);
    }
}
