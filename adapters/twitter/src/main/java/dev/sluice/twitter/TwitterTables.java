package dev.sluice.twitter;

import static dev.sluice.twitter.CredentialKind.ANY;
import static dev.sluice.twitter.CredentialKind.APP;
import static dev.sluice.twitter.CredentialKind.OAUTH2;
import static dev.sluice.twitter.CredentialKind.SIGNED_IN;
import static dev.sluice.twitter.TwitterEndpoint.paged;
import static dev.sluice.twitter.TwitterEndpoint.single;
import static dev.sluice.twitter.TwitterResource.LIST;
import static dev.sluice.twitter.TwitterResource.POST;
import static dev.sluice.twitter.TwitterResource.USER;
import static dev.sluice.twitter.TwitterRoute.Binding.BATCH;
import static dev.sluice.twitter.TwitterRoute.Binding.NONE;
import static dev.sluice.twitter.TwitterRoute.Binding.PATH;
import static dev.sluice.twitter.TwitterRoute.Binding.PATH_BY_NAME;
import static dev.sluice.twitter.TwitterRoute.Binding.PATH_OR_SELF;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.twitter.TwitterEndpoint.Archive;
import dev.sluice.twitter.TwitterEndpoint.ListMetric;
import dev.sluice.twitter.TwitterEndpoint.Newest;
import dev.sluice.twitter.TwitterEndpoint.PageParameters;
import dev.sluice.twitter.TwitterEndpoint.Ranges;
import dev.sluice.twitter.TwitterEndpoint.Reach;
import dev.sluice.twitter.TwitterEndpoint.Recent;
import dev.sluice.twitter.TwitterRoute.Binding;
import dev.sluice.twitter.TwitterType.SearchScope;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Every table, and the endpoints behind it. */
record TwitterTables(TwitterApi api) {
    static final Column GRANULARITY = Column.of("granularity", DataType.VARCHAR);
    private static final Column QUERY = Column.of("query", DataType.VARCHAR);
    private static final Column USER_ID = Column.of("user_id", DataType.BIGINT);
    private static final Column LIST_ID = Column.of("list_id", DataType.BIGINT);
    private static final Column TWEET_ID = Column.of("tweet_id", DataType.BIGINT);
    private static final Column PARTICIPANT_ID = Column.of("participant_id", DataType.BIGINT);
    private static final Column WOEID = Column.of("woeid", DataType.INTEGER);
    private static final Column ID = TwitterResource.ID.column();

    private static final Reach WEEK = new Recent(Duration.ofDays(7), "The setting search=archive searches all posts.");
    private static final Reach NEWEST_800 = new Newest(800, ListMetric.NONE);

    List<TwitterTable> all() {
        SearchScope search = api.settings().get(TwitterType.SEARCH);
        return List.of(
                tweets(search),
                ofUser(
                        "HomeTimeline",
                        "Posts by the accounts that the signed-in user follows",
                        POST,
                        paged("users/{}/timelines/reverse_chronological", SIGNED_IN, 1, 100)
                                .with(
                                        Ranges.TIMELINE,
                                        new Newest(
                                                List.of(800, 3200), ListMetric.NONE, Optional.of(Duration.ofDays(7))))),
                ofUser(
                        "Mentions",
                        "Posts that mention a user",
                        POST,
                        paged("users/{}/mentions", ANY, 5, 100).with(Ranges.TIMELINE, NEWEST_800)),
                ofUser("Favorites", "Posts that a user likes", POST, paged("users/{}/liked_tweets", SIGNED_IN, 5, 100)),
                ofUser(
                        "Bookmarks",
                        "The signed-in user's bookmarks",
                        POST,
                        paged("users/{}/bookmarks", Set.of(OAUTH2), 1, 100).with(Ranges.NONE, NEWEST_800)),
                of(TWEET_ID, "Retweets", "Reposts of a post", POST, paged("tweets/{}/retweets", ANY, 1, 100)),
                of(
                        TWEET_ID,
                        "Retweeters",
                        "Users who reposted a post",
                        USER,
                        paged("tweets/{}/retweeted_by", ANY, 1, 100)
                                .with(Ranges.NONE, new Newest(100, ListMetric.REPOSTS_OF_POST))),
                of(
                        TWEET_ID,
                        "LikingUsers",
                        "Users who like a post",
                        USER,
                        paged("tweets/{}/liking_users", SIGNED_IN, 1, 100)
                                .with(Ranges.NONE, new Newest(100, ListMetric.LIKES_OF_POST))),
                of(
                        TWEET_ID,
                        "QuoteTweets",
                        "Posts that quote a post",
                        POST,
                        paged("tweets/{}/quote_tweets", ANY, 10, 100)),
                directMessages(),
                users(),
                new TwitterTable(
                        api,
                        "Account",
                        "The signed-in user",
                        USER,
                        "",
                        List.of(new TwitterRoute(NONE, Optional.empty(), single("users/me", SIGNED_IN)))),
                ofUser("Followers", "Users who follow a user", USER, paged("users/{}/followers", ANY, 1, 1000)),
                ofUser("Following", "Users whom a user follows", USER, paged("users/{}/following", ANY, 1, 1000)),
                ofUser(
                        "Blocks",
                        "Users whom the signed-in user blocks",
                        USER,
                        paged("users/{}/blocking", SIGNED_IN, 1, 1000)),
                ofUser(
                        "Mutes",
                        "Users whom the signed-in user mutes",
                        USER,
                        paged("users/{}/muting", SIGNED_IN, 1, 1000)),
                new TwitterTable(
                        api,
                        "Lists",
                        "Lists, by owner or by id",
                        LIST,
                        "user_id = 20",
                        List.of(
                                route(PATH_OR_SELF, USER_ID, paged("users/{}/owned_lists", ANY, 1, 100)),
                                route(PATH, ID, single("lists/{}", ANY)))),
                ofUser(
                        "ListMemberships",
                        "Lists that a user is on",
                        LIST,
                        paged("users/{}/list_memberships", ANY, 1, 100)),
                of(LIST_ID, "ListMembers", "Users on a list", USER, paged("lists/{}/members", ANY, 1, 100)),
                of(
                        LIST_ID,
                        "ListSubscribers",
                        "Users who follow a list",
                        USER,
                        paged("lists/{}/followers", ANY, 1, 100)),
                new TwitterTable(
                        api,
                        "Trends",
                        "The top 50 trends of a place",
                        TwitterResource.TREND,
                        "woeid = 1",
                        List.of(route(
                                PATH,
                                WOEID,
                                single("trends/by/woeid/{}", Set.of(APP))
                                        .with(new PageParameters(Optional.of("max_trends"), 1, 50, ""))))),
                ofQuery(
                        "TweetCounts",
                        "How many posts match a search, by minute, hour or day",
                        TwitterResource.COUNT,
                        counts(search)),
                ofQuery(
                        "Spaces",
                        "Live and scheduled Spaces whose title matches",
                        TwitterResource.SPACE,
                        paged("spaces/search", Set.of(APP, OAUTH2), 1, 100)
                                .with(Ranges.NONE, new Newest(100, ListMetric.NONE))));
    }

    static TwitterEndpoint counts(SearchScope search) {
        boolean recent = search == SearchScope.RECENT;
        return single(recent ? "tweets/counts/recent" : "tweets/counts/all", Set.of(APP))
                .with(new PageParameters(Optional.empty(), 0, 0, "pagination_token"))
                .with(Ranges.BUCKETS, recent ? WEEK : new Archive());
    }

    private TwitterTable tweets(SearchScope search) {
        TwitterEndpoint searching = search == SearchScope.RECENT
                ? paged("tweets/search/recent", ANY, 10, 100).with(Ranges.SEARCH, WEEK)
                : paged("tweets/search/all", Set.of(APP), 10, 500).with(Ranges.SEARCH, new Archive());
        TwitterEndpoint timeline =
                paged("users/{}/tweets", ANY, 5, 100).with(Ranges.TIMELINE, new Newest(3200, ListMetric.POSTS_OF_USER));
        return new TwitterTable(
                api,
                "Tweets",
                "Posts, by search, list, id or author",
                POST,
                "query = '#sql'",
                List.of(
                        route(Binding.QUERY, QUERY, searching),
                        route(
                                PATH,
                                LIST_ID,
                                paged("lists/{}/tweets", ANY, 1, 100).with(Ranges.ORDERED, NEWEST_800)),
                        route(BATCH, ID, single("tweets", ANY)),
                        route(PATH_OR_SELF, TwitterResource.AUTHOR_ID.column(), timeline),
                        route(PATH_BY_NAME, TwitterResource.AUTHOR_USERNAME.column(), timeline)));
    }

    private TwitterTable users() {
        TwitterEndpoint search = single("users/search", SIGNED_IN)
                .with(new PageParameters(Optional.of("max_results"), 1, 1000, "next_token"));
        return new TwitterTable(
                api,
                "Users",
                "Users, by search, id or name",
                USER,
                "username = 'example'",
                List.of(
                        route(Binding.QUERY, QUERY, search),
                        route(BATCH, ID, single("users", ANY)),
                        route(BATCH, TwitterResource.USERNAME.column(), single("users/by", ANY))));
    }

    private TwitterTable directMessages() {
        return new TwitterTable(
                api,
                "DirectMessages",
                "The signed-in user's messages of the last 30 days",
                TwitterResource.MESSAGE,
                "participant_id = 20",
                List.of(
                        route(PATH, PARTICIPANT_ID, messages("dm_conversations/with/{}/dm_events")),
                        route(
                                PATH,
                                TwitterResource.CONVERSATION_ID.column(),
                                messages("dm_conversations/{}/dm_events")),
                        new TwitterRoute(NONE, Optional.empty(), messages("dm_events"))));
    }

    private static TwitterEndpoint messages(String path) {
        return paged(path, SIGNED_IN, 1, 100).with(Ranges.ORDERED, new Recent(Duration.ofDays(30), ""));
    }

    private TwitterTable ofUser(String name, String remarks, TwitterResource resource, TwitterEndpoint endpoint) {
        return new TwitterTable(
                api, name, remarks, resource, "user_id = 20", List.of(route(PATH_OR_SELF, USER_ID, endpoint)));
    }

    private TwitterTable ofQuery(String name, String remarks, TwitterResource resource, TwitterEndpoint endpoint) {
        return new TwitterTable(
                api, name, remarks, resource, "query = 'sql'", List.of(route(Binding.QUERY, QUERY, endpoint)));
    }

    private TwitterTable of(
            Column input, String name, String remarks, TwitterResource resource, TwitterEndpoint endpoint) {
        return new TwitterTable(
                api, name, remarks, resource, input.name() + " = 20", List.of(route(PATH, input, endpoint)));
    }

    private static TwitterRoute route(Binding binding, Column input, TwitterEndpoint endpoint) {
        return new TwitterRoute(binding, Optional.of(input), endpoint);
    }
}
