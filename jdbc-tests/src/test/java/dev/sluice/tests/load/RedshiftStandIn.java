package dev.sluice.tests.load;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Redshift as far as it can be had on loopback, started once for the JVM: Amazon's own driver talks to PostgreSQL through
 * {@link RedshiftShim}, and S3 is S3Proxy.
 */
public final class RedshiftStandIn {
    static final String ROLE = "arn:aws:iam::000000000000:role/loader";

    private static RedshiftStandIn instance;

    private final PostgresServer postgres = PostgresServer.get();
    private final Faults faults = new Faults();
    private final S3Server s3 = new S3Server(faults);
    private final List<String> statements = new CopyOnWriteArrayList<>();
    private final int port = Relay.start(
            postgres.port(),
            () -> new PostgresWire(faults, new RedshiftShim(new RedshiftCopy(s3, faults), statements::add)));

    private RedshiftStandIn() {}

    public static synchronized RedshiftStandIn get() {
        if (instance == null) {
            instance = new RedshiftStandIn();
        }
        return instance;
    }

    /** Returns the name of a new, empty database. */
    public String createDatabase() {
        String database = postgres.createDatabase();
        postgres.execute(database, """
                CREATE SCHEMA redshift;
                CREATE DOMAIN redshift.super AS jsonb;
                CREATE DOMAIN redshift.varbyte AS bytea CHECK (octet_length(VALUE) <= 1024000);
                CREATE FUNCTION redshift.serialized(redshift.super) RETURNS text
                    LANGUAGE sql AS 'SELECT CAST($1 AS text)';
                CREATE FUNCTION redshift.json_parse(text) RETURNS redshift.super
                    LANGUAGE sql AS 'SELECT CAST($1 AS jsonb)';
                CREATE FUNCTION redshift.collated(varchar, text) RETURNS varchar
                    LANGUAGE sql IMMUTABLE AS 'SELECT $1';
                -- Comparisons ignore trailing blanks.
                CREATE FUNCTION redshift.padded_equal(varchar, varchar) RETURNS boolean
                    LANGUAGE sql IMMUTABLE AS 'SELECT rtrim($1) = rtrim($2)';
                CREATE OPERATOR redshift.= (FUNCTION = redshift.padded_equal, LEFTARG = varchar, RIGHTARG = varchar);
                CREATE TABLE redshift.facts (relation oid, name text, fact text);
                CREATE VIEW redshift.svv_tables AS SELECT table_catalog, table_schema, table_name,
                    CASE WHEN table_name ~ '^external_' THEN 'EXTERNAL TABLE' ELSE table_type END AS table_type,
                    obj_description(to_regclass(quote_ident(table_schema) || '.' || quote_ident(table_name))) AS remarks
                  FROM information_schema.tables;
                CREATE VIEW redshift.svv_columns AS SELECT table_catalog, table_schema, table_name, column_name, ordinal_position,
                    is_nullable, COALESCE(domain_name::text, data_type) AS data_type, character_maximum_length, numeric_precision, numeric_scale
                  FROM information_schema.columns;
                CREATE VIEW redshift.svv_redshift_columns AS SELECT table_catalog AS database_name, table_schema AS schema_name,
                    table_name, column_name, column_default, COALESCE(f.encoding, 'lzo') AS encoding, false AS distkey, f.keys AS sortkey
                  FROM information_schema.columns, LATERAL (
                    SELECT MIN(NULLIF(fact, 'key')) AS encoding, COUNT(*) FILTER (WHERE fact = 'key') AS keys FROM redshift.facts
                    WHERE relation = to_regclass(quote_ident(table_schema) || '.' || quote_ident(table_name)) AND name = column_name) f;
                CREATE FUNCTION redshift.check_alter(t oid, c text, verb text) RETURNS void LANGUAGE plpgsql AS $$
                  DECLARE a pg_attribute; facts text[];
                  BEGIN
                    SELECT * INTO a FROM pg_attribute WHERE attrelid = t AND attname = c;
                    facts := ARRAY(SELECT fact FROM redshift.facts WHERE relation = t AND name = c);
                    ASSERT NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = t AND contype IN ('p', 'u', 'f') AND a.attnum = ANY (conkey)),
                      'other objects depend on the column';
                    ASSERT verb = 'ALTER' OR NOT facts && '{key}', 'cannot drop a distkey or sortkey column';
                    ASSERT verb = 'DROP' OR NOT (a.atthasdef OR facts && '{bytedict,runlength,text255,text32k}'),
                      'cannot alter a column with a default or with that encoding';
                  END $$;
                ALTER DATABASE %1$s SET search_path = public, redshift;
                ALTER DATABASE %1$s SET standard_conforming_strings = off;
                """.formatted(database));
        return database;
    }

    /** A warehouse's settings for the database, which stage under a prefix of its own. */
    public Map<String, String> settings(String database) {
        return Map.of(
                "type",
                "redshift",
                "url",
                "jdbc:redshift://127.0.0.1:" + port + "/" + database + "?ssl=false",
                "user",
                PostgresServer.USER,
                "password",
                "not-checked",
                "staging",
                "s3://" + S3Server.BUCKET + "/" + database,
                "iamRole",
                ROLE,
                "region",
                S3Server.REGION,
                "s3Endpoint",
                s3.endpoint(),
                "accessKeyId",
                S3Server.KEY,
                "secretAccessKey",
                S3Server.SECRET);
    }

    public Faults faults() {
        return faults;
    }

    /** The files that are staged for the database. */
    public List<String> stagedFiles(String database) {
        // S3Proxy lists an upload that is under way under a name of its own, and S3 does not list it at all.
        return s3.keys(database + "/").stream()
                .filter(key -> !key.matches(".*\\.gz-[0-9a-f-]{36}"))
                .toList();
    }

    /** Each CREATE TABLE and COPY so far, as the client sent it. */
    public List<String> statements() {
        return List.copyOf(statements);
    }
}
