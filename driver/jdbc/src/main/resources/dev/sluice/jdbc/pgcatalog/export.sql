-- Writes the other files of this folder from the catalog of a new PostgreSQL 15 database: psql -f export.sql
-- The names and numbers in them are PostgreSQL's (Copyright the PostgreSQL Global Development Group, PostgreSQL Licence).

-- Each column is name:type, with ! after it if it is never NULL. A domain is given as its base type.
CREATE TEMP VIEW relations AS
SELECT c.oid, relnamespace::regnamespace AS schema, relname, relkind,
       string_agg(attname || ':' || coalesce(nullif(typbasetype, 0), atttypid) || CASE WHEN attnotnull THEN '!' ELSE '' END,
                  ' ' ORDER BY attnum) AS columns
FROM pg_class c JOIN pg_attribute ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
WHERE relkind IN ('r', 'v') AND attnum > 0 AND c.oid < 16384
GROUP BY c.oid ORDER BY 2, 3;

CREATE TEMP VIEW types AS
SELECT oid, typname, typlen, typbyval, typtype, typcategory, typispreferred, typdelim, typsubscript::oid, typelem, typarray,
       typinput::oid, typoutput::oid, typreceive::oid, typsend::oid, typmodin::oid, typmodout::oid, typanalyze::oid,
       typalign, typstorage, typcollation, format_type(oid, NULL) AS sql_name
FROM pg_type
WHERE typnamespace = 11 AND typrelid = 0 AND typelem NOT IN (SELECT oid FROM pg_type WHERE typrelid <> 0)
ORDER BY oid;

-- Only the functions that a type or an access method names.
CREATE TEMP VIEW functions AS
SELECT oid, proname, prorettype, pronargs, array_to_string(proargtypes, ',') AS arguments
FROM pg_proc
WHERE oid IN (SELECT unnest(ARRAY[typsubscript, typinput, typoutput, typreceive, typsend, typmodin, typmodout, typanalyze]) FROM types
              UNION SELECT amhandler FROM pg_am)
ORDER BY oid;

\copy (TABLE relations) TO 'relations.tsv' (HEADER)
\copy (TABLE types) TO 'pg_type.tsv' (HEADER)
\copy (TABLE functions) TO 'pg_proc.tsv' (HEADER)
\copy (SELECT oid, amname, amhandler::oid, amtype FROM pg_am WHERE amname IN ('heap', 'btree')) TO 'pg_am.tsv' (HEADER)
\copy (SELECT oid, collname, collprovider, collcollate, collctype FROM pg_collation WHERE oid < 1000) TO 'pg_collation.tsv' (HEADER)
\copy (SELECT oid, lanname, lanpltrusted FROM pg_language WHERE NOT lanispl) TO 'pg_language.tsv' (HEADER)
\copy (SELECT rngtypid, rngsubtype, rngmultitypid FROM pg_range) TO 'pg_range.tsv' (HEADER)
\copy (SELECT oid, spcname FROM pg_tablespace) TO 'pg_tablespace.tsv' (HEADER)
\copy (SELECT word, catcode, barelabel FROM pg_get_keywords()) TO 'keywords.tsv' (HEADER)
