swagger: "2.0"
info: {title: Shop, version: "1"}
host: shop.example.com
basePath: /v1
schemes: [https]
produces: [application/json]
security: [{oauth: []}]
securityDefinitions:
  oauth: {type: oauth2, flow: application, tokenUrl: "https://shop.example.com/token", scopes: {}}
  key: {type: apiKey, in: header, name: X-Key}
parameters:
  page: {name: page, in: query, type: integer, default: 1}
definitions:
  Order:
    required: [id]
    properties:
      id: {type: integer}
      parent: {$ref: "#/definitions/Order"}
paths:
  /shops/{shop}/orders:
    get:
      tags: [orders]
      parameters:
        - $ref: "#/parameters/page"
        - {name: shop, in: path, required: true, type: string, enum: [north]}
      responses:
        200:
          headers: {Link: {type: string}}
          schema: {type: array, items: {$ref: "#/definitions/Order"}}
  /find:
    post:
      operationId: find
      parameters: [{name: body, in: body, schema: {$ref: "#/definitions/Order"}}]
      responses:
        default: {schema: {$ref: "#/definitions/Order"}}
