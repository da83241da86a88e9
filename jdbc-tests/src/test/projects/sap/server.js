// SAP's mock server on loopback. Its arguments are a metadata file and a folder with a JSON file for each entity set.
// It prints the service's address, and ends with its standard input.
const http = require('node:http');
const FEMockserver = require('@sap-ux/fe-mockserver-core').default;

const [metadataPath, mockdataPath] = process.argv.slice(2);
const mock = new FEMockserver({
  services: [{ urlPath: '/shop', metadataPath, mockdataPath, generateMockData: false, allowInlineNull: true }],
  annotations: [],
});

mock.isReady.then(() => {
  const server = http.createServer((request, response) =>
    mock.getRouter()(request, response, (error) => {
      response.statusCode = error ? 500 : 404;
      response.end(String(error ?? 'Not found'));
    }));
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/shop`));
});
process.stdin.on('end', () => process.exit(0)).resume();
