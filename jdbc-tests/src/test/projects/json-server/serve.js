// Serves the file that is named on a free port of loopback, and prints the port. It ends when its input does.
const jsonServer = require('json-server');

const app = jsonServer.create();
app.use(jsonServer.bodyParser, jsonServer.router(process.argv[2]));
const server = app.listen(0, '127.0.0.1', () => console.log(server.address().port));
process.stdin.on('end', () => process.exit()).resume();
