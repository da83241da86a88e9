CREATE TABLE orders AS SELECT
  n AS id, n::SMALLINT AS lines, n::INTEGER AS customer, (n * 1.25)::DECIMAL(10,2) AS total, n::REAL AS weight,
  n::DOUBLE AS distance, n % 2 = 0 AS paid, 'order ' || n AS "Ship Name", json_object('n', n) AS extra, 'ab'::BLOB AS mark,
  DATE '2020-01-01' + n::INTEGER AS placed, TIME '12:00' AS cutoff, TIMESTAMP '2020-01-01' + to_days(n::INTEGER) AS changed,
  TIMESTAMPTZ '2020-01-01 00:00:00+00' AS synced
FROM range(1, 6) t (n);
CREATE TABLE customers AS SELECT n::INTEGER AS id, 'customer ' || n AS name FROM range(1, 9) t (n);
