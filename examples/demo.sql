-- One statement copies a whole service into a warehouse. This one is an embedded DuckDB file.
LOAD INTO warehouse.erp.* MERGE INCREMENTAL OPTIONS (delete_missing = 'mark') FROM trading;

-- A day passes: three orders are shipped, one is cancelled and one is taken. The same statement now reads only the changes.
LOAD INTO warehouse.erp.* MERGE INCREMENTAL OPTIONS (delete_missing = 'mark') FROM trading;

-- The warehouse is a schema. The cancelled order is still there, and marked.
SELECT OrderID, CustomerID, _sluice_deleted_at FROM warehouse.erp.Orders WHERE _sluice_deleted_at IS NOT NULL;

-- A script can check its own work.
ASSERT (SELECT COUNT(*) FROM warehouse.erp.Orders WHERE _sluice_deleted_at IS NULL) = (SELECT COUNT(*) FROM Orders);

-- Every load is logged.
SELECT target, rows, inserted, updated, deleted, outcome FROM sys.loads WHERE target = 'erp.Orders';

-- An OData service's entity sets are tables.
SELECT CustomerID, SUM(Freight) FROM Orders WHERE ShipCountry = 'Germany' GROUP BY 1 ORDER BY 2 DESC LIMIT 5;

-- EXPLAIN shows the request that a query sends, and the work that stays local.
EXPLAIN SELECT CustomerID, SUM(Freight) FROM Orders WHERE ShipCountry = 'Germany' GROUP BY 1;

-- Each navigation property is a view.
SELECT ProductName, UnitPrice FROM Categories_Products WHERE Categories_CategoryID = 1;

-- A join sends the keys of its small side to the other, so this reads only one customer's orders.
SELECT c.CompanyName, YEAR(o.OrderDate) AS "Year", COUNT(*) AS Orders
FROM Customers c JOIN Orders o ON o.CustomerID = c.CustomerID
WHERE c.CompanyName = 'Linden Deli'
GROUP BY 1, 2 ORDER BY 2;

-- sys.requests lists what was sent.
SELECT status, rows, url FROM sys.requests ORDER BY started_at DESC LIMIT 2;

-- A profile makes a REST API's endpoints tables, and their parameters columns. This one names only a path,
-- /parcels/{order_id}/scans; the columns are inferred. The join calls it once for each order.
SELECT o.OrderID, o.ShipCity, s.status, s.depot_city
FROM Orders o JOIN carrier.scans s ON s.order_id = o.OrderID
WHERE o.OrderID <= 10004;

-- LOAD INTO takes any query too. A load is all or nothing.
LOAD INTO german_orders SELECT * FROM Orders WHERE ShipCountry = 'Germany';
SELECT COUNT(*) FROM warehouse.german_orders;
