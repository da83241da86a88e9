package dev.sluice.tests.contract;

/** Work that a source may take on, and a query that moves few rows exactly when it does. */
public enum Ability {
    LIMIT("SELECT id FROM items LIMIT 3"),
    NEWEST_FIRST("SELECT id FROM items ORDER BY id DESC LIMIT 3"),
    TOP_N("SELECT id FROM items ORDER BY n DESC NULLS LAST, id LIMIT 3"),
    KEY_RANGE("SELECT id FROM items WHERE id > " + Item.ALL.get(390).id()),
    TIME_RANGE("SELECT id FROM items WHERE ts >= " + Item.ALL.get(390).time()),
    NUMBER_FILTER("SELECT id FROM items WHERE n = 5"),
    TEXT_FILTER("SELECT id FROM items WHERE s = 'b'"),
    JOIN_KEYS("SELECT id FROM (VALUES (5), (6)) v (k) JOIN items ON n = k"),
    AGGREGATE("SELECT n, MAX(id) FROM items GROUP BY n");

    final String query;

    Ability(String query) {
        this.query = query;
    }
}
