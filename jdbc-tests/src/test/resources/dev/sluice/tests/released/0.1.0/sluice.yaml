version: 1
sources:
  shop:
    type: rest
    profile: shop.yaml
    clientId: app
    authorizationUrl: http://login.test/authorize
    redirectUri: https://app.test/back
    tokenStore: tokens
    proxy: ${PROXY}
  nightly:
    type: rest
    profile: shop.yaml
    authScheme: oauth
    grantType: authorization_code
    clientId: app
    clientSecret: ${CLIENT_SECRET:-dummy-secret}
    refreshToken: dummy-nightly-0
    customHeaders: {X-Tenant: acme}
    timeout: 30s
    tokenStore: tokens
    proxy: ${PROXY}
  x:
    type: twitter
    url: http://x.test
    consumerKey: dummy-key
    consumerSecret: dummy-consumer
    tokenStore: tokens
    proxy: ${PROXY}
warehouses:
  wh: {type: duckdb, path: wh.duckdb}
params:
  least: 2
