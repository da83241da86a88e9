package dev.sluice.tests.twitter;

import dev.sluice.tests.contract.Ability;
import dev.sluice.tests.contract.HttpSourceContract;
import dev.sluice.tests.contract.Item;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** The items are one user's posts, on the stand-in. */
class TwitterContractTest extends HttpSourceContract {
    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        FakeX x = closing(new FakeX());
        for (Item item : Item.ALL) {
            x.world
                    .post(2, Duration.between(item.ts(), x.world.now), item.s().replace("&", "&amp;"))
                    .withObject("/public_metrics")
                    .put("like_count", item.n());
        }
        return Map.of("type", "twitter", "url", tap(x.url()), "bearerToken", "hush-bearer", "tokenStore", "tokens");
    }

    @Override
    protected String table() {
        return "(SELECT id, text AS s, like_count AS n, created_at AS ts FROM Tweets WHERE author_id = 2)";
    }

    @Override
    protected Set<Ability> abilities() {
        return Set.of(Ability.LIMIT, Ability.NEWEST_FIRST, Ability.KEY_RANGE, Ability.TIME_RANGE);
    }
}
