CREATE SCHEMA shop;
SET search_path = shop;
CREATE TABLE "Customers" ("CustomerID" varchar(5) PRIMARY KEY, "Company Name" varchar(40) NOT NULL, "order" text);
CREATE TABLE orders (
    id integer PRIMARY KEY, customer varchar(5) REFERENCES "Customers", placed timestamptz, shipped timestamp, due date,
    cutoff time, freight numeric(19,4), total numeric, weight real, ratio double precision, small smallint,
    big bigint NOT NULL, paid boolean, photo bytea, extra json);
CREATE TABLE lines (qty smallint, line_no integer, order_id integer REFERENCES orders, PRIMARY KEY (order_id, line_no));
CREATE TABLE returns (line integer, "order" integer, CONSTRAINT "Of Line" FOREIGN KEY ("order", line) REFERENCES lines);
CREATE VIEW unpaid AS SELECT id, freight FROM orders WHERE NOT paid;
COMMENT ON TABLE orders IS 'What was ordered';
COMMENT ON COLUMN orders.freight IS 'In the customer''s currency';
COMMENT ON VIEW unpaid IS 'Still open';
