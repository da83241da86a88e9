-- Each line is a query over QueryGrammar's tables, which must get PostgreSQL's answer.

-- Names and aliases
SELECT 1 AS select, 2 AS from, 3 AS order, 4 AS "a b", 5 five, 6 AS ÄÖ
SELECT value, sum(value), max(year), min(position) FROM (SELECT a AS value, b AS year, c AS position FROM r) q WHERE (value > 0) GROUP BY value
SELECT count, sum FROM (SELECT count(*), sum(a) FROM r) q
SELECT a FROM (SELECT a::bigint FROM r) q
SELECT a, count(*) FROM r GROUP BY a ORDER BY count DESC, a -- in order
SELECT -a AS a FROM r ORDER BY a -- in order
SELECT -a AS a FROM r ORDER BY a + 0 -- in order
SELECT a % 2 AS a, count(*) FROM r GROUP BY a
SELECT a % 2 AS odd, count(*) FROM r GROUP BY odd
SELECT public.r.a FROM public.r
SELECT * FROM (SELECT a, a FROM r) q
SELECT q.x, q.c FROM t AS q (x)
SELECT column1, column2 FROM (VALUES (1, 'a'), (2.5, NULL)) v
SELECT * FROM (SELECT 1), (SELECT 2)
SELECT "A", "a" FROM (SELECT 1 AS "A", 2 AS "a") q
SELECT row_to_json(u), (u).b, to_json(u.*) FROM u
SELECT count(u.*), count(u) FROM u
TABLE u
SELECT (x).* FROM (SELECT u AS x FROM u) q
SELECT 1 left, a OPERATOR(pg_catalog.+) 1 end FROM r
SELECT * FROM r JOIN u ON false WHERE false

-- Literals and precedence
SELECT 'a' || 1 + 2, 2 + 3 * 4 ^ 2, -2 ^ 2, 2 ^ 3 ^ 2, - 5 % 3, 1 << 2 + 1, 5 & 3 | 8, ~ 1 + 1, @ -5, |/ 16
SELECT NOT 1 = 2, 1 = 1 IS TRUE, NOT NULL IS NULL, true OR false AND false, 1 BETWEEN 0 AND 2 = true, 1 ISNULL, 1 NOTNULL, NULL::bool IS UNKNOWN
SELECT -2147483648, - -1, 0x1F, 0b11, 0o17, 1_000, .5, 5., 9223372036854775808, 1-1
SELECT E'a\tb\x41\101\u00e9\'', U&'d\0061t', $x$ $$ ' $x$, N'x', 'it''s'
SELECT int '1' + 1, double precision '1.5', timestamp(0) with time zone '2024-01-01 10:00:00.6+02', bool 't', time without time zone '10:00'
SELECT '{1,2}'::int[] = ARRAY[1, 2], (ARRAY[1, 2, 3])[2:3], (ARRAY[1, 2, 3])[:1], (ARRAY[[1, 2], [3, 4]])[2][1], CAST('1' AS character varying(3))
SELECT a BETWEEN SYMMETRIC 3 AND 1, a NOT BETWEEN b AND c, s NOT LIKE 'a%', s ~~ 'a', s !~~* 'A', s NOT SIMILAR TO '(a|b)' FROM r
SELECT substring('abcd' FOR 2), trim(BOTH FROM ' a '), trim('x' FROM 'xax'), trim(' a '), overlay('abc' PLACING 'X' FROM 2), position('b' IN 'abc')
SELECT pg_catalog.upper(s), s COLLATE "C" < 'b' FROM r
SELECT (DATE '2024-01-01', DATE '2024-03-01') OVERLAPS (DATE '2024-02-01', INTERVAL '1 day')

-- Joins
SELECT * FROM r JOIN t USING (a, c)
SELECT * FROM r FULL JOIN t USING (a) FULL JOIN u USING (b)
SELECT * FROM r RIGHT JOIN t USING (a) WHERE a > 1
SELECT * FROM t NATURAL JOIN u
SELECT a, r.a, t.a, count(*) FROM r LEFT JOIN t USING (a) GROUP BY 1, 2, 3
SELECT j.a, j.e FROM (t JOIN u USING (c)) j
SELECT r.a, t.a, u.b FROM r LEFT JOIN t JOIN u ON u.c = t.c ON t.a = r.a
SELECT r.a, t.a, u.b FROM r LEFT JOIN (t FULL JOIN u ON u.c = t.c) ON t.a = r.a
SELECT r.a, x.v FROM r, u JOIN LATERAL (SELECT r.a + u.b AS v) x ON x.v > 3
SELECT r.a, x.* FROM r LEFT JOIN LATERAL (SELECT d FROM t WHERE t.a = r.a ORDER BY d LIMIT 1) x ON r.b = 1
SELECT r.a, x.k FROM r LEFT JOIN (SELECT 1 AS k, a FROM t) x ON x.a = r.a WHERE x.k IS NULL
SELECT r.a, u.b FROM r FULL JOIN u ON false

-- Subqueries
SELECT a FROM u, t WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.a < 3 AND NOT EXISTS (SELECT FROM t t2 WHERE t2.c = u.c AND t2.a = r.a))
SELECT u.b, x.a FROM u, LATERAL (SELECT a, row_number() OVER (ORDER BY n DESC) rn FROM t WHERE t.c = u.c) x WHERE rn = 1
SELECT b FROM u WHERE EXISTS (SELECT 1 FROM (SELECT count(*) OVER () k FROM t WHERE t.c = u.c) x WHERE k = 2)
SELECT b, (SELECT string_agg(a::text, ',' ORDER BY n DESC) FROM t WHERE t.c = u.c) FROM u
SELECT b, (SELECT (SELECT count(*) FROM t WHERE t.c = u.c)) FROM u
SELECT b, sum(e * 1.0 / (SELECT sum(e) FROM u)) OVER (ORDER BY b) FROM u
SELECT u.b, t.a FROM u LEFT JOIN t ON t.c = u.c AND NOT EXISTS (SELECT 1 FROM t t2 WHERE t2.c = u.c AND t2.n > t.n)
SELECT a FROM r WHERE (a, s) NOT IN (SELECT b, s FROM u)
SELECT a, (a, c) IN (SELECT a, c FROM t), (s, a) >= ALL (SELECT s, b FROM u), NULL IN (SELECT s FROM t WHERE t.a = r.a) FROM r
SELECT b <> ANY (SELECT a FROM t WHERE a = 99) FROM r
SELECT (SELECT max(u.e)) FROM u
SELECT b, (SELECT count(*) FROM t WHERE t.a < max(r.a)) FROM r GROUP BY b HAVING EXISTS (SELECT 1 FROM u WHERE u.e > sum(r.c))
SELECT (SELECT sum(t.a + r.a) FROM t), (SELECT (SELECT max(t.a + r.b)) FROM t) FROM r
SELECT (SELECT max(d) FROM t WHERE t.a = r.a), count(*) FROM r GROUP BY (SELECT max(d) FROM t WHERE t.a = r.a)
SELECT a, CASE WHEN a = 2 THEN (SELECT d FROM t WHERE t.a = r.a) END FROM r
SELECT b, (SELECT sum(10 / e) FROM u x WHERE x.b = u.b) FROM u WHERE e <> 0
SELECT (b, c) = (SELECT a, d FROM t WHERE c = 2 AND a = 1), ARRAY(SELECT a FROM t WHERE t.c = u.c ORDER BY a DESC) FROM u
SELECT ((SELECT 1) + 1), ((SELECT 1) UNION (SELECT 1)), 1 IN ((SELECT 1), 2), 1 IN ((SELECT a FROM t))
SELECT a = ANY (ARRAY[1, NULL]), a <> ALL ('{1,2}'), s LIKE ANY (ARRAY['a_', 'b']), s NOT LIKE ALL (ARRAY['a%']), a > ANY (ARRAY(SELECT b FROM u)) FROM r
SELECT 1 = ANY (NULL::int[]), NULL = ANY ('{}'::int[]), 4 = ANY (ARRAY[[1, 2], [3, 4]])
SELECT (a, b) IS NULL, (a, b) IS NOT NULL, (a, b) IS DISTINCT FROM (2, c), ROW(a, b) IN ((1, 1), (3, 2)), (a, b, c) <= (3, 2, 2) FROM r

-- Groups
SELECT a, count(*) FROM r GROUP BY ROLLUP (a, a)
SELECT a, count(*) FROM r GROUP BY DISTINCT ROLLUP (a, a)
SELECT count(*) FROM z GROUP BY GROUPING SETS ((), (), (a))
SELECT count(*) FROM r GROUP BY GROUPING SETS ((), ())
SELECT a, b, s, grouping(a, b, s), sum(n) FROM r GROUP BY CUBE ((a, b), s) HAVING grouping(s) = 0 OR a IS NULL
SELECT 'x' AS k, 'x' || count(*) FROM r GROUP BY ROLLUP (1)
SELECT 1 FROM r HAVING true
SELECT sum(10 / e) FILTER (WHERE e > 0), sum(sum(b)) FILTER (WHERE false) OVER () FROM u
SELECT a + b + 1, (a + b) * 2 FROM r GROUP BY a + b
SELECT count(DISTINCT (a, b)), array_agg(DISTINCT a ORDER BY a DESC), percentile_disc(0.3) WITHIN GROUP (ORDER BY a DESC), mode() WITHIN GROUP (ORDER BY s) FROM r
SELECT unnest(ARRAY[a, b]) AS k, count(*) FROM r GROUP BY 1
SELECT name, count(*) FROM keyed JOIN r ON r.a = keyed.id GROUP BY keyed.id

-- Windows
SELECT b, nth_value(b, NULL) OVER (ORDER BY b), ntile(NULL) OVER (ORDER BY b), lag(b, e, -1) OVER (ORDER BY b), lag(b, 1, 0.5) OVER (ORDER BY b) FROM u
SELECT b, rank() OVER (), row_number() OVER w, sum(e) OVER (w ROWS 1 PRECEDING), percent_rank() OVER w, cume_dist() OVER v FROM u WINDOW w AS (ORDER BY b), v AS (w)
SELECT a, array_agg(a) FILTER (WHERE a <> 2) OVER (ORDER BY a), count(*) OVER (ORDER BY n DESC RANGE BETWEEN 0.5 PRECEDING AND 1 FOLLOWING) FROM r
SELECT b, sum(e) OVER (ORDER BY b ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING), string_agg(s, '') OVER (ORDER BY b ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) FROM u
SELECT b, count(*) OVER (ORDER BY DATE '2024-01-01' + b RANGE '1 day' PRECEDING), count(*) OVER (ORDER BY TIME '22:00' + b * INTERVAL '30 min' RANGE BETWEEN CURRENT ROW AND INTERVAL '3 hours' FOLLOWING) FROM u
SELECT b FROM u ORDER BY rank() OVER (ORDER BY e) -- in order

-- Order and limits
SELECT DISTINCT ON (s) s, a FROM r ORDER BY s, a DESC -- in order
SELECT DISTINCT ON (1, b) a, c FROM r ORDER BY a, b, c LIMIT 3 -- in order
SELECT a FROM r ORDER BY a OFFSET 1 FETCH FIRST 2 ROWS WITH TIES -- in order
SELECT a FROM r ORDER BY a OFFSET 3 LIMIT 1 + 1 -- in order
SELECT a FROM r ORDER BY a LIMIT (SELECT count(*) FROM u) OFFSET (SELECT 1) -- in order
SELECT a FROM r ORDER BY a USING > LIMIT NULL OFFSET NULL -- in order
SELECT b FROM u ORDER BY e LIMIT ALL OFFSET 0.5 -- in order
SELECT b FROM u ORDER BY e FETCH NEXT ROW ONLY
(SELECT a FROM r ORDER BY a LIMIT 3) UNION ALL SELECT NULL UNION SELECT '7' ORDER BY 1 DESC -- in order
SELECT a FROM r EXCEPT SELECT b FROM u INTERSECT SELECT a FROM t EXCEPT ALL SELECT 0
VALUES (2), (1) ORDER BY 1 -- in order

-- WITH
WITH r AS (SELECT a + 1 AS a FROM r), q AS NOT MATERIALIZED (SELECT * FROM r) SELECT * FROM q WHERE a IN (WITH r AS (SELECT 3) SELECT * FROM r)
WITH w AS (SELECT random() AS x FROM u) SELECT count(*) FROM w JOIN w v USING (x)
WITH RECURSIVE later AS (SELECT * FROM k), k (i, p) AS (SELECT 1, ARRAY[1] UNION ALL SELECT i + 1, p || i FROM k WHERE i < 4) SELECT * FROM later
WITH RECURSIVE k (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM k) SELECT * FROM k LIMIT 5
WITH RECURSIVE k (i) AS (SELECT 1 UNION SELECT (i + b) % 7 FROM k, u WHERE EXISTS (SELECT 1 FROM t WHERE t.a = u.b)) SELECT x.i, y.i FROM k x JOIN k y ON x.i = y.i + 1
WITH RECURSIVE k (i) AS (SELECT 1.0 UNION ALL SELECT i * 1.5 FROM k WHERE i < 5) SELECT * FROM k
SELECT b, (WITH RECURSIVE k (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM k WHERE i < u.e) SELECT sum(i) FROM k) FROM u

-- Functions that give rows
SELECT b, generate_series(1, b), unnest(ARRAY['x', 'y']) FROM u
SELECT generate_series(1, generate_series(1, 3)) AS k ORDER BY k LIMIT 4
SELECT g, g.g, unnest FROM generate_series(1, 2) g, unnest(ARRAY[5])
SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) WITH ORDINALITY
SELECT * FROM ROWS FROM (generate_series(1, 3), json_each_text('{"a": 1}')) AS x (i, k)
SELECT b, g FROM u LEFT JOIN generate_series(1, e) g ON g > 1
SELECT x FROM unnest(CAST(ARRAY['10', '9'] AS INTEGER ARRAY)) u (x) ORDER BY 1 LIMIT 1
SELECT value, (json_each('{"a": 1}')).key FROM json_array_elements_text('[1, "b"]')
SELECT * FROM json_to_recordset('[{"a": 1, "b": "x"}, {"a": null}]') AS x (a int, b text), jsonb_to_record('{"c": [1]}') AS y (c jsonb)
SELECT * FROM upper('a') AS x, abs(-1)

-- What clients ask first
SELECT version() IS NOT NULL, current_schema IS NOT NULL, current_database() IS NOT NULL, current_user IS NOT NULL
SELECT column_name, ordinal_position, data_type, numeric_precision, numeric_scale, is_nullable, udt_name FROM information_schema.columns WHERE table_name = 'keyed'
SELECT table_name, table_type FROM information_schema.tables WHERE table_name IN ('r', 'keyed')
SELECT c.constraint_type, k.column_name, k.ordinal_position FROM information_schema.table_constraints c JOIN information_schema.key_column_usage k USING (constraint_schema, constraint_name) WHERE c.table_name = 'keyed'
