// Node's pg, on the server that the PG* variables name. PgClientsIT runs it.
const assert = require("node:assert/strict");
const { Client } = require("pg");
const Cursor = require("pg-cursor");

async function main() {
  const client = new Client();
  await client.connect();
  const column = async (text, values) => (await client.query({ text, values, rowMode: "array" })).rows.map((row) => row[0]);

  const columns = "SELECT column_name FROM information_schema.columns WHERE table_name = $1 ORDER BY ordinal_position";
  assert.deepEqual(await column(columns, ["Customers"]), ["CustomerId", "Name"]);

  const found = await client.query("SELECT * FROM Orders WHERE Id > $1 AND Placed < $2 ORDER BY Id LIMIT $3", [6, new Date(2027, 0), 1]);
  assert.deepEqual(found.rows, [{ Id: "7", CustomerId: 1, Total: "7.25", Rate: "0.0000008", Placed: new Date("2026-01-01T00:00:07Z") }]);
  assert.deepEqual(await column("SELECT Name FROM Customers WHERE CustomerId = ANY($1) ORDER BY 1", [[1, 2]]), ["Bülent", "千代"]);
  await assert.rejects(client.query("SELECT * FROM missing"), { code: "42P01" });

  const cursor = client.query(new Cursor("SELECT Id FROM Orders WHERE Id >= $1 ORDER BY Id", [0]));
  let count = 0;
  for (let rows; (rows = await cursor.read(70)).length > 0; ) {
    rows.forEach((row) => assert.equal(Number(row.Id), count++));
  }
  assert.equal(count, 1000);
  await client.end();
  console.log("done");
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
