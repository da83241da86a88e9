-- LIKE and patterns.
SELECT 'a_c' LIKE 'a\_c', 'abc' LIKE 'a\_c', 'a\c' LIKE 'a\\c', 'A%' ILIKE 'a\%', 'a\c' LIKE 'a\c' ESCAPE '', 'a_c' ~~ 'a\_c', 'abc' !~~ 'a\_c';

SELECT p, 'a%' LIKE p, 'ab' LIKE ANY (ARRAY[p]) FROM (VALUES ('a\%'), ('a%')) t (p);

SELECT regexp_replace('aaa', 'a', 'b'), regexp_replace('aaa', 'a', 'b', 'g'), regexp_replace('aAa', 'a', 'b', 2), regexp_replace('a\b', '\b', '', 'q');

SELECT 'a b' ~ 'a\b', E'a\b' ~ 'a\b', 'é' ~ '^\w$', 'é' ~ '\W', 'é-' ~ '^[\w-]+$', 'a\' ~ 'a\B', substring('für alle' FROM '\w+'), 'x' ~ p FROM (VALUES ('x\b')) t (p);

SELECT s, s ~ '^(a_b)$', s ~ '^(a_.*)$', s ~ '^a_', s ~ '^a_b$' FROM (VALUES ('a_b'), ('axb'), (E'a_b\n'), ('a_'), (NULL)) t (s);

-- Numbers.
SELECT extract(day FROM DATE '2026-01-05') / 2, date_part('day', DATE '2026-01-05') / 2, extract(epoch FROM TIMESTAMP '2026-01-05 00:00:00.25'), date_part('second', TIME '00:00:01.5');

SELECT round(0.5::float8), round(1.5::float8), round(-2.5::float8), round(2.5), 2.5::float8::int, 3.5::real::bigint, 2.5::int, round('2.5');

SELECT 1 / 3.0, 10 / 4.0, 100000 / 3::numeric, 1e-8 / 7, 0 / 5.0, 7 / 2, 1e3, 1.5e-2, 1e3 / 3, -1e2;

SELECT avg(n), avg(n::numeric(6,2)), avg(DISTINCT n), avg(n) FILTER (WHERE n > 9), sum(n::real), stddev(n), var_pop(n * 1.5), variance(n::float8), stddev_pop(1),
  percentile_cont(0.5) WITHIN GROUP (ORDER BY n) FROM (VALUES (1), (2), (2), (8), (NULL)) t (n);

SELECT n, avg(n) OVER (ORDER BY n), stddev(n) OVER (), rank() OVER (ORDER BY n), ntile(2) OVER (ORDER BY n) FROM generate_series(1, 3) n;

SELECT coalesce(1, 2.5), greatest(3, 2.50), CASE WHEN true THEN 0 ELSE 1.25 END, CASE 1 WHEN 1 THEN 1.5 ELSE 1.25 END, nullif(1, 2.5);

SELECT 1 UNION ALL SELECT 2.50 UNION ALL VALUES (1.5), (2.125);

SELECT round(5), trunc(5), floor(5), ceil(5::bigint), sign(-5), round(5, 2), round(5) / 2;

SELECT 0.15::real = 0.15, 0.25::real = 0.25, 0.15::real > 0.15, 0.15::real = '0.15', 0.15::real IN (0.15, 1), 0.15::real IN (0.15), 0.15::real BETWEEN 0.1 AND 0.15;

-- Text, bits and other types.
SELECT 'a'::char(3), 'abc'::char, 'a'::char(3) = 'a  ', 'a '::char(3) = 'a'::char(5), length('a'::char(3)), 'a'::char(3) || 'b', concat('a'::char(3), 'b'), 'a'::char(3)::text, 'abc'::varchar(2), 'x'::"char";

SELECT sha256('abc'), encode(sha224('abc'::bytea), 'hex'), X'0f' AS x, B'101' AS b, X'ff'::int, 5::bit(4), 'x1f'::bit(8)::int;

SELECT 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid, length(gen_random_uuid()::text), pg_typeof(gen_random_uuid()), 26::oid, 'n'::name;

SELECT ARRAY[1, NULL], ARRAY['a b', ''], '{{1,2},{3,4}}'::int[], ARRAY[1.50], ROW(1, 'a b', true), ARRAY[ROW(1, 2)], INTERVAL '1 mon 2 days 3 hours', '{"b": 1,  "a": 2}'::jsonb, '{"b":  1}'::json, '{a}'::varchar[];

SELECT 1 /* a /* nested */ comment */ + 1;

-- Names.
SELECT 1 AS Total, 2 AS "Total", count(*), 1 + 1, 'a', NULL, true, 1::int, 'a'::varchar(3), now()::date IS NULL, lower('A')::text, CASE WHEN true THEN 1 END, CASE WHEN true THEN 1 ELSE abs(1) END,
  ARRAY[1], (ARRAY[1])[1], ROW(1), EXISTS (SELECT 1), (SELECT 1 AS Inner_Name), (SELECT max(1)), coalesce(1, 2), trim(' a'), DATE '2026-01-01', INTERVAL '1' DAY, 1::double precision, position('a' IN 'a');

SELECT Q.Total, "Total" FROM (SELECT 1 AS Total, 2 AS "Total") Q;

-- Time zones. St John's sets its clocks forward on 2026-03-08 at 02:00, and back on 2026-11-01.
SELECT '2026-07-01 12:00'::timestamptz, TIMESTAMPTZ '2026-07-01 12:00+02', '2026-03-08 02:30'::timestamptz, '2026-11-01 01:30'::timestamptz, 'epoch'::timestamptz, '{2026-01-01}'::timestamptz[];

SELECT t::text, t::date, t::timestamp, t::time, t::timestamp(0), t || '', concat(t), format('%s', t), to_json(t), json_build_object('t', t), ARRAY[t]::text, ROW(t), quote_literal(t), ARRAY[t]::date[]
FROM (VALUES (TIMESTAMPTZ '2026-01-01 01:00:00.6+00')) v (t);

SELECT t = '2025-12-31 21:30', t = TIMESTAMP '2025-12-31 21:30', t < DATE '2026-01-01', t IN ('2025-12-31 21:30', '2020-01-01'), coalesce(NULL::timestamptz, DATE '2026-01-01'), greatest(t, TIMESTAMP '2025-12-31 23:00')
FROM (VALUES (TIMESTAMPTZ '2026-01-01 01:00+00')) v (t);

SELECT date_trunc('day', t), date_trunc('hour', t), date_trunc('month', t, 'Asia/Tokyo'), date_trunc('year', t::date), extract(hour FROM t), extract(timezone FROM t), extract(timezone_minute FROM t),
  extract(epoch FROM t), date_part('dow', t), t AT TIME ZONE 'UTC', t::timestamp AT TIME ZONE 'UTC', to_char(t, 'YYYY-MM-DD HH24:MI TZ OF TZH:TZM'), date_bin('1 day', t, '2000-01-01')
FROM (VALUES (TIMESTAMPTZ '2026-01-01 01:00+00'), ('2026-11-01 04:45+00'), ('2026-11-01 03:45+00')) v (t);

SELECT t + INTERVAL '1 day', t + INTERVAL '24 hours', t + INTERVAL '1 month' - INTERVAL '30 days', (t + INTERVAL '1 day') - t, age(t + INTERVAL '1 day', t), (t, INTERVAL '1 day') OVERLAPS (t + INTERVAL '23.5 hours', t + INTERVAL '2 days')
FROM (VALUES (TIMESTAMPTZ '2026-03-07 12:00')) v (t);

SELECT generate_series(TIMESTAMPTZ '2026-03-07', '2026-03-09', '1 day'), generate_series(DATE '2026-10-31', DATE '2026-11-02', '1 day');

SELECT make_timestamptz(2026, 1, 2, 3, 4, 5), make_timestamptz(2026, 1, 2, 3, 4, 5, 'UTC'), to_timestamp(0), to_timestamp('2026-01-02 03', 'YYYY-MM-DD HH24'), to_timestamp('2026-01-02 03 +00', 'YYYY-MM-DD HH24 TZH');

SELECT current_date = now()::date, localtimestamp = now()::timestamp, localtime = now()::time, 'today'::timestamptz = date_trunc('day', now()), 'tomorrow'::date - current_date, 'now'::timestamp = localtimestamp, age(current_date);

SELECT (SELECT max(t::date) FROM (VALUES (TIMESTAMPTZ '2026-01-01 01:00+00')) v (t)), first_value(t::text) OVER (ORDER BY t::date), json_agg(t) OVER (), string_agg(t::text, ',') OVER ()
FROM (VALUES (TIMESTAMPTZ '2026-01-01 01:00+00')) v (t);

SELECT (SELECT "id" FROM (SELECT 1 AS "ID") inside) FROM (SELECT 2 AS id) outside;

SELECT t, count(*) OVER (ORDER BY t RANGE INTERVAL '1 day' PRECEDING), count(*) OVER (ORDER BY t RANGE BETWEEN CURRENT ROW AND '1 day' FOLLOWING)
FROM (VALUES (TIMESTAMPTZ '2026-03-07 12:00'), ('2026-03-08 12:30')) v (t) ORDER BY t;

SELECT n = ANY('{1,NULL}'), n <> ALL('{}'::int[]), n > ALL('{0,1}'), n = ANY(NULL::int[]), n = ANY('{{1},{2}}'::int[]) FROM (VALUES (1), (2), (NULL)) v (n);

SELECT c LIKE 'a', c LIKE 'a__', c ~ 'a$', octet_length(c), upper(c) FROM (VALUES ('a'::char(3))) v (c);
