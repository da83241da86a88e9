package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.tests.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Operators and functions, on constants. No source is contacted. */
class ExpressionTest {
    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:sluice:odata:url=http://127.0.0.1:1/unused");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            # Text
            '日本語' || 'é' => 日本語é
            CHAR_LENGTH('a😀'), LENGTH('a😀'), OCTET_LENGTH('a😀'), LENGTH(X'00ff') => 2|2|5|2
            CASE WHEN true THEN 'a' ELSE 'abc' END || '.' => a.
            'a' = 'a ', 'B' < 'a', '～' < '😀', 'a' != 'b' => false|true|true|true
            CAST('a' AS CHAR(3)) || '.', CAST('a😀cd' AS VARCHAR(2)) => a.|a😀
            CONCAT('a', NULL, 1), CONCAT_WS('-', 'a', NULL, 'b'), 'a' || NULL => a1|a-b|null
            UPPER('title'), LOWER('TITLE'), INITCAP('éric o''neil') => TITLE|title|Éric O'Neil
            SUBSTRING('a😀cd' FROM 2 FOR 2), SUBSTR('abcd', 0, 2), SUBSTRING('abcd', 3), SUBSTRING('ab', 5) || '.' => 😀c|a|cd|.
            LEFT('abcd', 2), LEFT('abcd', -1), RIGHT('abcd', 3), RIGHT('abcd', -3), RIGHT('ab', 9) => ab|abc|bcd|d|ab
            POSITION('c' IN 'a😀c'), STRPOS('abc', 'x'), LOCATE('a', 'aba', 2) => 3|0|3
            TRIM('  a '), TRIM(LEADING 'x' FROM 'xxax'), RTRIM('a.,', ',.'), LTRIM(' a') => a|ax|a|a
            LPAD('7', 3, '0'), RPAD('a', 4, 'xy'), LPAD('abcd', 2), REPEAT('ab', 2), REVERSE('a😀') => 007|axyx|ab|abab|😀a
            REPLACE('aXa', 'a', 'bbb'), OVERLAY('abcd' PLACING 'X' FROM 2 FOR 2), SPLIT_PART('a,b,c', ',', -1) => bbbXbbb|aXd|c
            ASCII('é'), CHR(233), STARTS_WITH('abc', 'ab'), ENDS_WITH('abc', 'b'), MD5('a') => 233|é|true|false|0cc175b9c0f1b6a831c399e269772661
            'a.c' LIKE 'a_c', 'É' ILIKE 'é', 'a%' LIKE 'a!%' ESCAPE '!', 'ab' NOT ILIKE 'A%', 'ab' SIMILAR TO '(a|x)b' => true|true|true|false|true
            REGEXP_LIKE('a1', '[0-9]'), REGEXP_EXTRACT('id=42;', 'id=([0-9]+)'), REGEXP_REPLACE('a-b', '(.)-(.)', '\\2$\\1') => true|42|b$a
            SHA256('a') = SHA256(LOWER('A')), LENGTH(SHA256('a')), CAST('abc' AS CHAR) => true|64|abc
            # Numbers
            12345678901234567890.123456789 + 0.000000001 => 12345678901234567890.123456790
            1.0 / 3, 10.00 / 4, 7 / 2, -7 / 2, 7 % 3, 7.5 % 2, MOD(-7, 3) => 0.33333333333333333333|2.5|3|-3|1|1.5|-1
            12345678901234567890.12 / 2, 0.0000000000000000000005 / 2 => 6172839450617283945.06|0.00000000000000000000025
            1.10 * 2.20, 0.05 - 1, -(1.50), 1e0 / 4, 2 * '1.4' => 2.4200|-0.95|-1.50|0.25|2.8
            ROUND(2.5), ROUND(-2.345, 2), ROUND(1250, -2), ROUND(2.675e0, 2), TRUNC(2.99, 1), FLOOR(-1.5), CEIL(1.2) => 3|-2.35|1300|2.68|2.9|-2|2
            ABS(-1.50), SIGN(-3), POWER(2, 10), SQRT(9), LN(1), GREATEST(1, NULL, 2.5), LEAST('b', 'a') => 1.50|-1|1024.0|3.0|0.0|2.5|a
            1 = '1', 1 = '1.4', 1.5 IN (1, 2), 2 IN (1.5, 2.0), 1 NOT IN (2, NULL) => true|false|false|true|null
            CAST(2.5 AS INTEGER), CAST(' 12 ' AS BIGINT), CAST(1.005 AS DECIMAL(5, 2)), CAST('1.50' AS DECIMAL), CAST(true AS INTEGER) => 3|12|1.01|1.50|1
            '12'::int + 1, 12::text || 'a', '2026-01-02'::date, -1::float8, 't'::bool, TRY_CAST('x' AS INTEGER) => 13|12a|2026-01-02|-1.0|true|null
            COALESCE(NULL, 1, 2.5), NULLIF(1, 1), IFNULL(NULL, 'a'), NVL(2, 3), IF(1 > 2, 'a', 'b') => 1.0|null|a|2|b
            CASE WHEN 1 = 0 THEN 1 / 0 ELSE 2 END, NULL IS NOT DISTINCT FROM NULL, 1 IS DISTINCT FROM NULL => 2|true|true
            # Time
            TIMESTAMP '2026-03-08 02:30:00.123456', TIME '23:59:59.000001' => 2026-03-08 02:30:00.123456|23:59:59.000001
            CAST(CAST('2026-01-01 10:00:00.000001' AS TIMESTAMP) AS VARCHAR) => 2026-01-01 10:00:00.000001
            TIMESTAMP '2026-01-01 00:00:00.000001' > TIMESTAMP '2026-01-01 00:00:00', DATE '2026-01-01' = TIMESTAMP '2026-01-01 00:00:00' => true|true
            '2026-01-01T02:00:00+02:00'::timestamptz, TIMESTAMP WITH TIME ZONE '2026-07-01 12:00:00 Europe/Paris' => 2026-01-01 00:00:00|2026-07-01 10:00:00
            DATE '2026-01-31' + INTERVAL '1' MONTH, DATE '2026-01-01' - 1, DATE '2026-01-01' + INTERVAL '100' DAY => 2026-02-28 00:00:00|2025-12-31|2026-04-11 00:00:00
            DATE '2026-01-01' + INTERVAL '36' HOUR, DATE '2026-01-01' - INTERVAL '1' SECOND => 2026-01-02 12:00:00|2025-12-31 23:59:59
            TIMESTAMP '2026-01-01 00:00:00' + INTERVAL '0.000001' SECOND, TIME '23:00:00' + INTERVAL '2' HOUR => 2026-01-01 00:00:00.000001|01:00:00
            '2026-01-01'::timestamptz - INTERVAL '1' YEAR, '2026-01-01'::timestamptz + 2 * INTERVAL '1:30' HOUR TO MINUTE => 2025-01-01 00:00:00|2026-01-01 03:00:00
            DATE '2026-03-01' - DATE '2026-02-01', TIMESTAMP '2026-01-03 01:00:00.5' - TIMESTAMP '2026-01-01 00:00:00' => 28|2 days 01:00:00.5
            EXTRACT(EPOCH FROM TIMESTAMP '2026-01-02 00:00:00' - TIMESTAMP '2026-01-01 00:00:00'), CAST((DATE '2026-03-01' - DATE '2025-01-01') MONTH AS INTEGER) => 86400.000000|14
            EXTRACT(YEAR FROM DATE '2026-12-31'), QUARTER(DATE '2026-12-31'), WEEK(DATE '2027-01-01'), DAY(DATE '2026-12-31') => 2026|4|53|31
            EXTRACT(DOW FROM DATE '2026-12-27'), DAYOFWEEK(DATE '2026-12-27'), DAYNAME(DATE '2026-12-27'), MONTHNAME(DATE '2026-12-27') => 0|1|Sunday|December
            DATE_PART('hour', TIME '13:04:05'), SECOND(TIME '13:04:05.9'), EXTRACT(MICROSECOND FROM TIME '13:04:05.000007') => 13|5|5000007
            DATE_TRUNC('month', DATE '2026-12-31'), DATE_TRUNC(DATE '2026-12-31', WEEK), FLOOR(TIMESTAMP '2026-12-31 10:59:00' TO HOUR) => 2026-12-01 00:00:00|2026-12-28 00:00:00|2026-12-31 10:00:00
            TIMESTAMPADD(HOUR, 25, DATE '2026-01-01'), TIMESTAMPDIFF(MONTH, DATE '2026-01-31', DATE '2026-02-01'), DATEDIFF('month', DATE '2026-01-31', DATE '2026-02-01') => 2026-01-02 01:00:00|0|1
            DATEADD(day, 1, TIMESTAMP '2026-01-01 00:00:00'), DATEDIFF(year, DATE '2025-12-31', DATE '2026-01-01') => 2026-01-02 00:00:00|1
            LAST_DAY(DATE '2024-02-03'), MAKE_DATE(2026, 1, 2), DATE('2026-01-02 10:00:00'), FROM_UNIXTIME(1.5) => 2024-02-29|2026-01-02|2026-01-02|1970-01-01 00:00:01.5
            TO_CHAR(TIMESTAMP '2026-01-02 15:04:05', 'YYYY-MM "Q"Q Mon HH24:MI'), TO_DATE('31/12/2026', 'DD/MM/YYYY') => 2026-01 Q1 Jan 15:04|2026-12-31
            CONVERT_TIMEZONE('Asia/Tokyo', TIMESTAMP '2026-01-01 00:00:00') => 2026-01-01 09:00:00
            NOW() = CURRENT_TIMESTAMP, CURRENT_DATE = CAST(CURRENT_TIMESTAMP AS DATE), CURRENT_DATE > DATE '2026-01-01' => true|true|true
            DATE '2026-01-01' + INTERVAL '30 days', DATE '2026-01-01' - INTERVAL '2 Weeks', DATE '2026-01-01' + INTERVAL '1' QUARTER => 2026-01-31 00:00:00|2025-12-18 00:00:00|2026-04-01 00:00:00
            # JDBC escapes
            {d '2026-01-02'}, {ts '2026-01-02 03:04:05.678901'}, {t '03:04:05'} => 2026-01-02|2026-01-02 03:04:05.678901|03:04:05
            {fn UCASE('a')}, {fn CONCAT('a', 'b')}, {fn LENGTH('abc')}, {fn IFNULL(NULL, 1)}, {fn MOD(7, 4)}, {fn CONVERT('12', SQL_INTEGER)} => A|ab|3|1|3|12
            {fn TIMESTAMPADD(SQL_TSI_DAY, 1, {ts '2026-01-01 00:00:00'})}, {fn YEAR({d '2026-01-02'})}, {fn CURDATE()} = CURRENT_DATE => 2026-01-02 00:00:00|2026|true
            'a%' LIKE 'a!%' {escape '!'} => true
            # JSON
            JSON_VALUE('{"a": {"b": [1.10, 12345678901234567890.5]}}', '$.a.b[1]'), JSON_VALUE('{"a": "x"}', 'lax $.b') => 12345678901234567890.5|null
            JSON_VALUE('{"a": 2}', '$.a' RETURNING INTEGER) + 1, JSON_VALUE('{"a": null}', '$.a'), JSON_VALUE('{"a": [1]}', '$.a') => 3|null|null
            JSON_QUERY('{"a": [{"b": 1}, {"b": 2.50}]}', '$.a[*].b'), JSON_EXISTS('{"a": null}', '$.a'), JSON_EXISTS('{}', '$.a') => [1,2.50]|true|false
            JSON_LENGTH('[1, 2]'), JSON_TYPE('{"a": []}', '$.a'), JSON_KEYS('{"a": 1, "b": 2}'), '{' IS JSON, '{}' IS JSON => 2|array|["a","b"]|false|true
            JSON_OBJECT('a': 1.50, 'b': JSON_ARRAY('x', DATE '2026-01-02'), 'c': NULL), ARRAY[1, 2] => {"a":1.50,"b":["x","2026-01-02"],"c":null}|[1,2]
            """)
    void gives(String expressions, String values) throws SQLException {
        assertThat(Sql.text(connection, "SELECT " + expressions)).isEqualTo(values);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            2147483647 + 1 => 22003 => 2147483648 does not fit in INTEGER
            9223372036854775807 * 2 => 22003 => does not fit in BIGINT
            1e308 * 10 => 22003 => does not fit in DOUBLE
            1 / 0 => 22012 => Division by zero
            1.5 % 0 => 22012 => Division by zero
            CAST(1000 AS DECIMAL(3, 1)) => 22003 => 1000 does not fit in DECIMAL(3,1)
            CAST('1e999999999' AS DECIMAL) => 22003 => does not fit
            CAST('abc' AS INTEGER) => 22018 => 'abc' is not a valid INTEGER
            DATE '2026-02-30' => 22018 => Line 1, column 8: '2026-02-30' is not a valid DATE
            SQRT(-1) => 22018 => SQRT: there is no finite result for -1.0
            REPEAT('ab', 2000000000) => 22018 => characters long
            DATE_TRUNC('fortnight', CURRENT_DATE) => 22018 => 'fortnight' is not a unit of time
            JSON_VALUE('{oops', '$.a') => 22018 => '{oops' is not JSON
            UPER('a') => 42000 => There is no function UPER. Did you mean UPPER?
            ABS(CURRENT_DATE) => 42000 => ABS(NUMBER)
            {fn USER()} => 0A000 => USER is not supported
            TOP 5 1 => 42601 => Put LIMIT at the end
            LEFT('a') => 42000 => LEFT
            (SELECT x FROM (VALUES 1, 2) t (x)) => 21000 => more than one row
            1 + => 42601 => Line 1, column 10
            'abc => 42601 => Line 1, column 8: This quote is not closed
            1; SELECT 2 => 42601 => Only one statement
            """)
    void refuses(String expression, String state, String message) {
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> Sql.rows(connection, "SELECT " + expression))
                .withMessageContaining(message)
                .satisfies(error -> assertThat(error.getSQLState()).isEqualTo(state));
    }
}
