"""Runs the client that its argument names, on the server that the PG* variables name. PgClientsIT runs it."""

import asyncio
import io
import os
import sys
from datetime import datetime, timedelta, timezone
from decimal import Decimal

ORDER = 'SELECT "Id", "Total", "Rate", "Placed" FROM "Orders" WHERE "Id" = {} AND "Placed" > {}'
PLACED = datetime(2026, 1, 1, 0, 0, 7, 123, timezone.utc)
BEFORE = PLACED - timedelta(microseconds=1)
SEVENTH = (7, Decimal("7.25"), Decimal("0.0000008"), PLACED)
IDS = 'SELECT "Id" FROM "Orders" ORDER BY 1'
ALL_IDS = list(range(1000))
COLUMNS = "SELECT column_name FROM information_schema.columns WHERE table_name = {} ORDER BY ordinal_position"
CUSTOMER_COLUMNS = ["CustomerId", "Name"]
FETCH_SIZE = 70


def same(actual, expected):
    if actual != expected:
        raise AssertionError(f"{actual!r} is not {expected!r}")


def first(rows):
    return [row[0] for row in rows]


def fails(error, action):
    try:
        action()
    except error:
        return
    raise AssertionError(f"no {error.__name__}")


def with_psycopg2():
    import psycopg2
    import psycopg2.errors

    with psycopg2.connect("") as connection:
        cursor = connection.cursor()
        cursor.execute(COLUMNS.format("%s"), ["Customers"])
        same(first(cursor), CUSTOMER_COLUMNS)
        cursor.execute(ORDER.format("%s", "%s"), [7, BEFORE])
        same(cursor.fetchall(), [SEVENTH])
        with connection.cursor("ids") as named:
            named.itersize = FETCH_SIZE
            named.execute(IDS)
            same(first(named), ALL_IDS)
        copied = io.StringIO()
        cursor.copy_to(copied, "Customers", sep="|")
        same(copied.getvalue(), "0|Ann\n1|Bülent\n2|千代\n")
        fails(psycopg2.errors.UndefinedTable, lambda: cursor.execute("SELECT * FROM missing"))
        fails(psycopg2.errors.InFailedSqlTransaction, lambda: cursor.execute("SELECT 1"))
        connection.rollback()


def with_psycopg():
    import psycopg

    with psycopg.connect("") as connection:
        same(first(connection.execute(COLUMNS.format("%s"), ["Customers"])), CUSTOMER_COLUMNS)
        # It prepares a query at its sixth run.
        for binary in [False, True] * 6:
            same(connection.execute(ORDER.format("%s", "%s"), [7, BEFORE], binary=binary).fetchall(), [SEVENTH])
        with connection.cursor("ids", scrollable=True) as named:
            named.itersize = FETCH_SIZE
            same(first(named.execute(IDS)), ALL_IDS)
            named.scroll(5, "absolute")
            same(named.fetchone(), (5,))
        same(first(connection.cursor().stream(IDS)), ALL_IDS)
        with connection.cursor().copy(f"COPY ({IDS}) TO STDOUT (FORMAT binary)") as copy:
            copy.set_types(["int8"])
            same(first(copy.rows()), ALL_IDS)

        def in_savepoint():
            with connection.transaction():
                connection.execute("SELECT nothing")

        fails(psycopg.errors.UndefinedColumn, in_savepoint)
        with connection.pipeline():
            cursors = [connection.execute("SELECT %s * 2", [n]) for n in range(3)]
        same([cursor.fetchone()[0] for cursor in cursors], [0, 2, 4])
        connection.rollback()


def with_asyncpg():
    import asyncpg

    async def use(pool):
        async with pool.acquire() as connection:
            same(first(await connection.fetch(COLUMNS.format("$1"), "Customers")), CUSTOMER_COLUMNS)
            same(tuple(await connection.fetchrow(ORDER.format("$1", "$2"), 7, BEFORE)), SEVENTH)
            names = 'SELECT array_agg("Name" ORDER BY "Name") FROM "Customers" WHERE "CustomerId" = ANY($1)'
            same(await connection.fetchval(names, [1, 2]), ["Bülent", "千代"])
            async with connection.transaction():
                same([row[0] async for row in connection.cursor(IDS, prefetch=FETCH_SIZE)], ALL_IDS)
            try:
                await connection.fetch("SELECT count(*) FROM generate_series(1, 1000000000000)", timeout=0.3)
            except asyncio.TimeoutError:
                same(await connection.fetchval("SELECT 1"), 1)

    async def main():
        async with asyncpg.create_pool(min_size=1, max_size=1) as pool:
            # The second use comes after the pool has reset the connection.
            await use(pool)
            await use(pool)

    asyncio.run(main())


def with_sqlalchemy():
    import sqlalchemy as sa

    engine = sa.create_engine("postgresql+psycopg2://")
    inspector = sa.inspect(engine)
    same(inspector.default_schema_name, "office")
    same(sorted(inspector.get_table_names()), ["Customers", "Orders"])
    same(sorted(inspector.get_view_names()), ["Customers_Orders", "Orders_Customer"])
    tables = sa.MetaData()
    tables.reflect(engine)
    orders = tables.tables["Orders"]
    same([column.name for column in orders.primary_key], ["Id"])
    same([str(column.type) for column in orders.c], ["BIGINT", "INTEGER", "NUMERIC(9, 2)", "NUMERIC", "TIMESTAMP"])
    with engine.connect() as connection:
        seventh = sa.select(orders.c.Id, orders.c.Total, orders.c.Rate, orders.c.Placed).where(orders.c.Id == 7)
        same(tuple(connection.execute(seventh).one()), SEVENTH)
        streaming = connection.execution_options(stream_results=True, max_row_buffer=FETCH_SIZE)
        same(first(streaming.execute(sa.select(orders.c.Id).order_by(orders.c.Id))), ALL_IDS)


def with_pyodbc():
    import pyodbc

    settings = "Driver=PostgreSQL Unicode;Server={PGHOST};Port={PGPORT};Database={PGDATABASE};Uid={PGUSER};Pwd={PGPASSWORD}"
    for streaming in ["", f";UseDeclareFetch=1;Fetch={FETCH_SIZE}"]:
        connection = pyodbc.connect(settings.format(**os.environ) + streaming)
        cursor = connection.cursor()
        same([row.table_name for row in cursor.tables(schema="office", tableType="TABLE")], ["Customers", "Orders"])
        same([row.column_name for row in cursor.columns(table="Customers", schema="office")], CUSTOMER_COLUMNS)
        same([row.column_name for row in cursor.primaryKeys("Orders", schema="office")], ["Id"])
        row = cursor.execute(ORDER.format("?", "?"), 7, BEFORE.replace(tzinfo=None)).fetchone()
        same(tuple(row), SEVENTH[:3] + (PLACED.replace(tzinfo=None),))
        same(first(cursor.execute('SELECT "CustomerId" FROM "Customers" WHERE "Name" = ?', "千代")), [2])
        same(first(cursor.execute(IDS)), ALL_IDS)
        fails(pyodbc.ProgrammingError, lambda: cursor.execute("SELECT * FROM missing"))
        same(cursor.execute("SELECT 1").fetchval(), 1)
        connection.commit()
        connection.close()


globals()["with_" + sys.argv[1]]()
print("done")
