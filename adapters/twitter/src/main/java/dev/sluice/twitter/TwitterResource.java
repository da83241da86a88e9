package dev.sluice.twitter;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.BOOLEAN;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.JSON;
import static dev.sluice.spi.DataType.VARCHAR;
import static dev.sluice.twitter.FieldFinders.entities;
import static dev.sluice.twitter.FieldFinders.reference;
import static dev.sluice.twitter.TwitterField.always;
import static dev.sluice.twitter.TwitterField.at;
import static dev.sluice.twitter.TwitterField.derived;
import static dev.sluice.twitter.TwitterField.ofUser;

import dev.sluice.spi.Column;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A kind of item that X returns, and its columns.
 *
 * @param parameter the one that chooses its fields
 * @param billed whether each item counts towards {@code maxReads}
 */
record TwitterResource(String parameter, boolean billed, List<TwitterField> fields) {
    static final TwitterField ID = always("id", BIGINT);
    static final TwitterField CREATED_AT = at(INSTANT, "created_at");
    static final TwitterField AUTHOR_ID = at(BIGINT, "author_id");
    static final TwitterField AUTHOR_USERNAME = ofUser("author_username", "author_id", "username");
    static final TwitterField USERNAME = always("username", VARCHAR);
    static final TwitterField CONVERSATION_ID = at(VARCHAR, "dm_conversation_id");
    static final TwitterField START = always("start", INSTANT);

    private static final TwitterField MEDIA = derived(
            "media",
            JSON,
            FieldFinders::media,
            "attachments",
            "expansions=attachments.media_keys",
            "media.fields=alt_text,duration_ms,height,preview_image_url,url,variants,width");
    private static final TwitterField TWEET_COUNT =
            derived("tweet_count", BIGINT, (item, page) -> Vocabulary.find(item, "tweet_count"));

    static final TwitterResource POST = new TwitterResource(
            "tweet.fields",
            true,
            List.of(
                    ID,
                    derived("text", VARCHAR, FieldFinders::text, "note_tweet"),
                    CREATED_AT,
                    AUTHOR_ID,
                    AUTHOR_USERNAME,
                    ofUser("author_name", "author_id", "name"),
                    at(VARCHAR, "lang"),
                    metric("like_count"),
                    metric("retweet_count"),
                    metric("reply_count"),
                    metric("quote_count"),
                    metric("bookmark_count"),
                    metric("impression_count"),
                    at(BIGINT, "conversation_id"),
                    at(BIGINT, "in_reply_to_user_id"),
                    derived("replied_to_id", BIGINT, reference("replied_to"), "referenced_tweets"),
                    derived("quoted_id", BIGINT, reference("quoted"), "referenced_tweets"),
                    derived("retweeted_id", BIGINT, reference("retweeted", "reposted"), "referenced_tweets"),
                    at(JSON, "referenced_tweets"),
                    derived("hashtags", JSON, entities("hashtags", "tag"), "entities", "note_tweet"),
                    derived("mentions", JSON, entities("mentions", "username"), "entities", "note_tweet"),
                    derived("urls", JSON, entities("urls", "expanded_url", "url"), "entities", "note_tweet"),
                    MEDIA,
                    at(JSON, "geo"),
                    at(BOOLEAN, "possibly_sensitive"),
                    at(VARCHAR, "reply_settings"),
                    at(JSON, "edit_history_tweet_ids")));

    static final TwitterResource USER = new TwitterResource(
            "user.fields",
            true,
            List.of(
                    ID,
                    USERNAME,
                    always("name", VARCHAR),
                    CREATED_AT,
                    at(VARCHAR, "description"),
                    at(VARCHAR, "location"),
                    at(VARCHAR, "url"),
                    metric("followers_count"),
                    metric("following_count"),
                    metric("tweet_count"),
                    metric("listed_count"),
                    metric("like_count"),
                    at(BOOLEAN, "protected"),
                    at(BOOLEAN, "verified"),
                    at(VARCHAR, "verified_type"),
                    at(BIGINT, "pinned_tweet_id"),
                    at(VARCHAR, "profile_image_url")));

    static final TwitterResource MESSAGE = new TwitterResource(
            "dm_event.fields",
            true,
            List.of(
                    ID,
                    always("event_type", VARCHAR),
                    derived("text", VARCHAR, FieldFinders::text),
                    CREATED_AT,
                    at(BIGINT, "sender_id"),
                    ofUser("sender_username", "sender_id", "username"),
                    CONVERSATION_ID,
                    at(JSON, "participant_ids"),
                    at(JSON, "referenced_tweets"),
                    derived("urls", JSON, entities("urls", "expanded_url", "url"), "entities"),
                    MEDIA));

    static final TwitterResource LIST = new TwitterResource(
            "list.fields",
            true,
            List.of(
                    ID,
                    always("name", VARCHAR),
                    at(VARCHAR, "description"),
                    CREATED_AT,
                    at(BIGINT, "owner_id"),
                    at(BOOLEAN, "private"),
                    at(BIGINT, "member_count"),
                    at(BIGINT, "follower_count")));

    static final TwitterResource SPACE = new TwitterResource(
            "space.fields",
            true,
            List.of(
                    always("id", VARCHAR),
                    always("state", VARCHAR),
                    at(VARCHAR, "title"),
                    CREATED_AT,
                    at(BIGINT, "creator_id"),
                    at(VARCHAR, "lang"),
                    at(INSTANT, "scheduled_start"),
                    at(INSTANT, "started_at"),
                    at(INSTANT, "ended_at"),
                    at(BIGINT, "participant_count"),
                    at(BOOLEAN, "is_ticketed"),
                    at(JSON, "host_ids"),
                    at(JSON, "speaker_ids")));

    static final TwitterResource TREND =
            new TwitterResource("trend.fields", false, List.of(at(VARCHAR, "trend_name"), at(BIGINT, "tweet_count")));

    static final TwitterResource COUNT =
            new TwitterResource("search_count.fields", false, List.of(START, always("end", INSTANT), TWEET_COUNT));

    private static TwitterField metric(String name) {
        return at(BIGINT, "public_metrics", name);
    }

    Optional<TwitterField> field(Column column) {
        return fields.stream().filter(field -> field.column().equals(column)).findFirst();
    }

    /** The parameters that ask for these columns, and for nothing else. */
    Map<String, String> parametersFor(Collection<Column> columns, Vocabulary vocabulary) {
        Map<String, Set<String>> values = new LinkedHashMap<>();
        fields.stream()
                .filter(field -> columns.contains(field.column()))
                .flatMap(field -> field.needs().stream())
                .map(need -> (need.contains("=") ? need : parameter + "=" + need).split("=", 2))
                .forEach(need -> values.computeIfAbsent(vocabulary.spell(need[0]), name -> new TreeSet<>())
                        .add(vocabulary.spell(need[1])));
        Map<String, String> parameters = new LinkedHashMap<>();
        values.forEach((name, parts) -> parameters.put(name, String.join(",", parts)));
        return parameters;
    }
}
