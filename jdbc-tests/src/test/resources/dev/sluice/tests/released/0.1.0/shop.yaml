version: 1
name: shop.test
baseUrl: http://shop.test
auth: {scheme: oauth2, tokenUrl: http://login.test/token, scope: read}
endpoints:
  orders:
    path: /v1/orders
    rows: /data
    shape: array
    paging: {scheme: cursor, param: cursor, next: /next_cursor}
    columns:
      id: {path: /id, type: BIGINT}
      placed_at: {path: /placed_at, type: TIMESTAMP WITH TIME ZONE}
      customer_name: {path: /customer/name, type: VARCHAR}
      total: {path: /total, type: DOUBLE}
      lines:
        path: /lines
        type: JSON
        columns:
          sku: {path: /sku, type: VARCHAR}
          quantity: {path: /quantity, type: BIGINT}
      _record: {path: "", type: JSON}
