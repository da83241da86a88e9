package dev.sluice.twitter;

import static dev.sluice.twitter.CredentialKind.ANY;
import static dev.sluice.twitter.CredentialKind.APP;
import static dev.sluice.twitter.CredentialKind.OAUTH2;
import static dev.sluice.twitter.CredentialKind.USER;
import static dev.sluice.twitter.TwitterEndpoint.paged;
import static dev.sluice.twitter.TwitterEndpoint.single;
import static dev.sluice.twitter.TwitterTableSpec.Binding.BATCH;
import static dev.sluice.twitter.TwitterTableSpec.Binding.NONE;
import static dev.sluice.twitter.TwitterTableSpec.Binding.PATH;
import static dev.sluice.twitter.TwitterTableSpec.Binding.PATH_BY_NAME;
import static dev.sluice.twitter.TwitterTableSpec.Binding.PATH_OR_SELF;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.twitter.TwitterEndpoint.Archive;
import dev.sluice.twitter.TwitterEndpoint.Newest;
import dev.sluice.twitter.TwitterEndpoint.Paging;
import dev.sluice.twitter.TwitterEndpoint.Ranges;
import dev.sluice.twitter.TwitterEndpoint.Reach;
import dev.sluice.twitter.TwitterEndpoint.Recent;
import dev.sluice.twitter.TwitterEndpoint.Tally;
import dev.sluice.twitter.TwitterTableSpec.Binding;
import dev.sluice.twitter.TwitterTableSpec.Route;
import dev.sluice.twitter.TwitterType.Search;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Every table, and the endpoints behind it. */
final class TwitterTables {
    static final Column GRANULARITY = Column.of("granularity", DataType.VARCHAR);
    private static final Column QUERY = Column.of("query", DataType.VARCHAR);
    private static final Column USER_ID = Column.of("user_id", DataType.BIGINT);
    private static final Column LIST_ID = Column.of("list_id", DataType.BIGINT);
    private static final Column TWEET_ID = Column.of("tweet_id", DataType.BIGINT);
    private static final Column PARTICIPANT_ID = Column.of("participant_id", DataType.BIGINT);
    private static final Column WOEID = Column.of("woeid", DataType.INTEGER);
    private static final Column ID = TwitterResource.ID.column();

    private static final Reach WEEK = new Recent(Duration.ofDays(7), "The setting search=archive searches all posts.");
    private static final Reach NEWEST_800 = new Newest(800, Tally.NONE);

    private TwitterTables() {}

    static List<TwitterTableSpec> all(Search search) {
        return List.of(
                tweets(search),
                ofUser(
                        "HomeTimeline",
                        "Posts by the accounts that the signed-in user follows",
                        TwitterResource.POST,
                        paged("users/{}/timelines/reverse_chronological", USER, 1, 100)
                                .with(
                                        Ranges.TIMELINE,
                                        new Newest(List.of(800, 3200), Tally.NONE, Optional.of(Duration.ofDays(7))))),
                ofUser(
                        "Mentions",
                        "Posts that mention a user",
                        TwitterResource.POST,
                        paged("users/{}/mentions", ANY, 5, 100).with(Ranges.TIMELINE, NEWEST_800)),
                ofUser(
                        "Favorites",
                        "Posts that a user likes",
                        TwitterResource.POST,
                        paged("users/{}/liked_tweets", USER, 5, 100)),
                ofUser(
                        "Bookmarks",
                        "The signed-in user's bookmarks",
                        TwitterResource.POST,
                        paged("users/{}/bookmarks", Set.of(OAUTH2), 1, 100).with(Ranges.NONE, NEWEST_800)),
                of(
                        TWEET_ID,
                        "Retweets",
                        "Reposts of a post",
                        TwitterResource.POST,
                        paged("tweets/{}/retweets", ANY, 1, 100)),
                of(
                        TWEET_ID,
                        "Retweeters",
                        "Users who reposted a post",
                        TwitterResource.USER,
                        paged("tweets/{}/retweeted_by", ANY, 1, 100)
                                .with(Ranges.NONE, new Newest(100, Tally.REPOSTS_OF_POST))),
                of(
                        TWEET_ID,
                        "LikingUsers",
                        "Users who like a post",
                        TwitterResource.USER,
                        paged("tweets/{}/liking_users", USER, 1, 100)
                                .with(Ranges.NONE, new Newest(100, Tally.LIKES_OF_POST))),
                of(
                        TWEET_ID,
                        "QuoteTweets",
                        "Posts that quote a post",
                        TwitterResource.POST,
                        paged("tweets/{}/quote_tweets", ANY, 10, 100)),
                directMessages(),
                users(),
                new TwitterTableSpec(
                        "Account",
                        "The signed-in user",
                        TwitterResource.USER,
                        "",
                        List.of(new Route(NONE, Optional.empty(), single("users/me", USER)))),
                ofUser(
                        "Followers",
                        "Users who follow a user",
                        TwitterResource.USER,
                        paged("users/{}/followers", ANY, 1, 1000)),
                ofUser(
                        "Following",
                        "Users whom a user follows",
                        TwitterResource.USER,
                        paged("users/{}/following", ANY, 1, 1000)),
                ofUser(
                        "Blocks",
                        "Users whom the signed-in user blocks",
                        TwitterResource.USER,
                        paged("users/{}/blocking", USER, 1, 1000)),
                ofUser(
                        "Mutes",
                        "Users whom the signed-in user mutes",
                        TwitterResource.USER,
                        paged("users/{}/muting", USER, 1, 1000)),
                new TwitterTableSpec(
                        "Lists",
                        "Lists, by owner or by id",
                        TwitterResource.LIST,
                        "user_id = 20",
                        List.of(
                                route(PATH_OR_SELF, USER_ID, paged("users/{}/owned_lists", ANY, 1, 100)),
                                route(PATH, ID, single("lists/{}", ANY)))),
                ofUser(
                        "ListMemberships",
                        "Lists that a user is on",
                        TwitterResource.LIST,
                        paged("users/{}/list_memberships", ANY, 1, 100)),
                of(
                        LIST_ID,
                        "ListMembers",
                        "Users on a list",
                        TwitterResource.USER,
                        paged("lists/{}/members", ANY, 1, 100)),
                of(
                        LIST_ID,
                        "ListSubscribers",
                        "Users who follow a list",
                        TwitterResource.USER,
                        paged("lists/{}/followers", ANY, 1, 100)),
                new TwitterTableSpec(
                        "Trends",
                        "The top 50 trends of a place",
                        TwitterResource.TREND,
                        "woeid = 1",
                        List.of(route(
                                PATH,
                                WOEID,
                                single("trends/by/woeid/{}", Set.of(APP))
                                        .with(new Paging(Optional.of("max_trends"), 1, 50, ""))))),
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
                                .with(Ranges.NONE, new Newest(100, Tally.NONE))));
    }

    static TwitterEndpoint counts(Search search) {
        boolean recent = search == Search.RECENT;
        return single(recent ? "tweets/counts/recent" : "tweets/counts/all", Set.of(APP))
                .with(new Paging(Optional.empty(), 0, 0, "pagination_token"))
                .with(Ranges.BUCKETS, recent ? WEEK : new Archive());
    }

    private static TwitterTableSpec tweets(Search search) {
        TwitterEndpoint searching = search == Search.RECENT
                ? paged("tweets/search/recent", ANY, 10, 100).with(Ranges.SEARCH, WEEK)
                : paged("tweets/search/all", Set.of(APP), 10, 500).with(Ranges.SEARCH, new Archive());
        TwitterEndpoint timeline =
                paged("users/{}/tweets", ANY, 5, 100).with(Ranges.TIMELINE, new Newest(3200, Tally.POSTS_OF_USER));
        return new TwitterTableSpec(
                "Tweets",
                "Posts, by search, list, id or author",
                TwitterResource.POST,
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

    private static TwitterTableSpec users() {
        TwitterEndpoint search =
                single("users/search", USER).with(new Paging(Optional.of("max_results"), 1, 1000, "next_token"));
        return new TwitterTableSpec(
                "Users",
                "Users, by search, id or name",
                TwitterResource.USER,
                "username = 'example'",
                List.of(
                        route(Binding.QUERY, QUERY, search),
                        route(BATCH, ID, single("users", ANY)),
                        route(BATCH, TwitterResource.USERNAME.column(), single("users/by", ANY))));
    }

    private static TwitterTableSpec directMessages() {
        return new TwitterTableSpec(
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
                        new Route(NONE, Optional.empty(), messages("dm_events"))));
    }

    private static TwitterEndpoint messages(String path) {
        return paged(path, USER, 1, 100).with(Ranges.ORDERED, new Recent(Duration.ofDays(30), ""));
    }

    private static TwitterTableSpec ofUser(
            String name, String remarks, TwitterResource resource, TwitterEndpoint endpoint) {
        return new TwitterTableSpec(
                name, remarks, resource, "user_id = 20", List.of(route(PATH_OR_SELF, USER_ID, endpoint)));
    }

    private static TwitterTableSpec ofQuery(
            String name, String remarks, TwitterResource resource, TwitterEndpoint endpoint) {
        return new TwitterTableSpec(
                name, remarks, resource, "query = 'sql'", List.of(route(Binding.QUERY, QUERY, endpoint)));
    }

    private static TwitterTableSpec of(
            Column input, String name, String remarks, TwitterResource resource, TwitterEndpoint endpoint) {
        return new TwitterTableSpec(
                name, remarks, resource, input.name() + " = 20", List.of(route(PATH, input, endpoint)));
    }

    private static Route route(Binding binding, Column input, TwitterEndpoint endpoint) {
        return new Route(binding, Optional.of(input), endpoint);
    }
}
