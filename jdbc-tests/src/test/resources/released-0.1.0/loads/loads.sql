LOAD INTO every_type MERGE ON (id) INCREMENTAL BY changed SELECT * FROM orders;
LOAD INTO by_id MERGE ON (id) INCREMENTAL BY id OPTIONS (types = 'total DECIMAL(12,3), "Ship Name" VARCHAR(40)')
  select id, total, "Ship Name" from shop.orders where total > 0 and "Ship Name" like 'order%';
LOAD INTO joined MERGE ON (id) INCREMENTAL BY changed LOOKBACK INTERVAL '1' HOUR AS
  SELECT o.id, c.name AS who, UPPER(c.name) shout, CAST(o.total AS DOUBLE) AS total, o.changed -- a comment
  FROM orders o LEFT JOIN customers AS c ON c.id = o.customer
  WHERE o.placed >= DATE '2020-01-01' AND o.lines IN (1, 2, 3, 4, 5, 6) AND c.name IS NOT NULL;
LOAD INTO history APPEND OPTIONS (load_id = '2020-01-06') SELECT id, total FROM orders;
LOAD INTO staged SELECT id, total FROM orders;
