version: 1
sources:
  shop:
    type: jdbc
    url: jdbc:duckdb:shop.duckdb
    timeout: 5s
warehouses:
  wh:
    type: duckdb
    path: warehouse.duckdb
