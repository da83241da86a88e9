package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.columnNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From Edm types to columns, and from each way of writing a value to the value. */
class TypesTest {
    private static final String PEOPLE = """
            <EnumType Name="Colour"><Member Name="Red"/><Member Name="Blue"/></EnumType>
            <TypeDefinition Name="Money" UnderlyingType="Edm.Decimal" Precision="9" Scale="2"/>
            <ComplexType Name="Address">
              <Property Name="City" Type="Edm.String"/><Property Name="Previous" Type="t.Address"/>
            </ComplexType>
            <EntityType Name="Person" OpenType="true">
              <Key><PropertyRef Name="Id"/></Key>
              <Property Name="Id" Type="Edm.Guid"/><Property Name="ID" Type="Edm.Byte"/>
              <Property Name="Цвет" Type="t.Colour"/><Property Name="Home" Type="t.Address"/>
              <Property Name="Scores" Type="Collection(Edm.Decimal)"/><Property Name="Photo" Type="Edm.Stream"/>
              <Property Name="Place" Type="Edm.GeographyPoint"/>
            </EntityType>
            <EntityType Name="Employee" BaseType="t.Person"><Property Name="Pay" Type="t.Money"/></EntityType>
            <EntityContainer Name="C"><EntitySet Name="People" EntityType="t.Person"/></EntityContainer>""";
    private static final String GUID = "0a53828f-36c9-44c3-be3d-99a7fce977ac";
    private static final String POINT = "{\"type\":\"Point\",\"coordinates\":[13.4,52.5],"
            + "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"EPSG:4326\"}}}";
    private static final String PERSON =
            GUID + "|7|Red|Bern|{\"City\":\"Ulm\"}|[1.10,2]|" + POINT + "|12.50|{\"Nick\":\"Al\",\"Age\":40}";

    /** A set with no key and one property, whose type may be followed by facets. */
    private static CannedService oneValue(int version, String type, String json) {
        String declarations = """
                <EntityType Name="T"><Property Name="V" Nullable="false" Type=%s/></EntityType>
                <EntityContainer Name="C"><EntitySet Name="Things" EntityType="t.T"/></EntityContainer>""".formatted(type.replaceFirst("\\S+", "\"$0\""));
        return (version == 4 ? CannedService.v4(declarations) : CannedService.older(version, declarations))
                .json("Things", (version == 4 ? "{\"value\":[{\"V\":%s}]}" : "{\"d\":[{\"V\":%s}]}").formatted(json));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            2 # Edm.DateTime       # "/Date(1583107200123)/"      # 2020-03-02 00:00:00.123
            2 # Edm.DateTime       # "\\/Date(-86400000)\\/"      # 1969-12-31 00:00:00
            2 # Edm.DateTimeOffset # "/Date(1583107200000+0060)/" # 2020-03-01 23:00:00
            2 # Edm.DateTimeOffset # "/Date(-3600000-0060)/"      # 1970-01-01 00:00:00
            2 # Edm.DateTime       # "2012-11-20T10:27:48.8528105" # 2012-11-20 10:27:48.85281
            4 # Edm.DateTimeOffset # "2026-01-01T01:02:03.1234567" # 2026-01-01 01:02:03.123456
            4 # Edm.DateTimeOffset # "2026-01-01T01:00:00+02:00"  # 2025-12-31 23:00:00
            4 # Edm.Date           # "0001-01-01"                 # 0001-01-01
            2 # Edm.Time           # "PT16H"                      # 16:00:00
            4 # Edm.TimeOfDay      # "07:08:09.5"                 # 07:08:09.5
            4 # Edm.Duration       # "P1DT2H"                     # P1DT2H
            2 # Edm.Int64          # "9007199254740993"           # 9007199254740993
            4 # Edm.Int64          # -9223372036854775808         # -9223372036854775808
            4 # Edm.SByte          # -128                         # -128
            4 # Edm.Decimal        # 1234567890123456789.0123456789 # 1234567890123456789.0123456789
            4 # Edm.Decimal Precision="9" Scale="Variable" # "0.125" # 0.125
            4 # Edm.Double         # "-INF"                       # -Infinity
            2 # Edm.Single         # "NaN"                        # NaN
            4 # Edm.Binary         # "-_8="                       # fbff
            4 # Edm.String MaxLength="2" # "longer"               # longer
            4 # Edm.Int32          # null                         # null
            4 # Other.Undeclared   # {"a": [1.50]}                # {"a":[1.50]}
            3 # Collection(Edm.Int32) # {"__metadata":{"type":"Collection(Edm.Int32)"},"results":[1]} # [1]
            """)
    void readsEachFormOfAValue(int version, String type, String json, String expected) throws SQLException {
        try (CannedService service = oneValue(version, type, json);
                Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT V FROM Things")).containsExactly(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            Edm.Int32                           # 2147483648      # does not fit INTEGER
            Edm.Decimal Precision="5" Scale="2" # 1.005           # does not fit DECIMAL(5,2)
            Edm.DateTime                        # "/Date(soon)/"  # is not a valid TIMESTAMP
            Edm.Time                            # "PT25H"         # is not a valid TIME
            Edm.String                          # {"a": 1}        # another kind of value
            """)
    void refusesAValueThatDoesNotFit(String type, String json, String cause) throws SQLException {
        try (CannedService service = oneValue(2, type, json);
                Connection connection = service.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT V FROM Things"))
                    .hasMessageContainingAll("Things", "page 1", " V", cause);
        }
    }

    @Test
    void flattensStructuredValuesInJson() throws SQLException {
        try (CannedService service = CannedService.v4(PEOPLE).json("People", """
                        {"value": [{"@odata.type": "#Test.Employee", "@odata.etag": "1", "Id": "%s", "ID": 7, "Цвет": "Red",
                          "Home": {"City": "Bern", "Previous": {"City": "Ulm"}}, "Scores": [1.10, 2], "Place": %s, "Pay": 12.5,
                          "Nick": "Al", "Age@odata.type": "#Int32", "Age": 40}]}""".formatted(GUID, POINT));
                Connection connection = service.connect()) {
            assertThat(String.join(" ", columnNames(connection, "SELECT * FROM People")))
                    .isEqualTo("Id ID_2 Цвет Home_City Home_Previous Scores Place Pay AdditionalProperties");
            assertThat(rows(connection, "SELECT * FROM People")).containsExactly(PERSON);
            service.takeUrls();

            rows(connection, "SELECT Home_City FROM People WHERE Цвет = 'Red'");
            rows(connection, "SELECT Id FROM People WHERE Id = '" + GUID + "'");
            rows(connection, "SELECT Pay FROM People WHERE Home_City = 'Bern' AND Pay > 1 AND ID_2 < 300");
            assertThat(rows(connection, "SELECT Id FROM People WHERE Id = '1 or true'"))
                    .isEmpty();
            assertThat(service.takeUrls())
                    .containsExactly(
                            "People?$filter=Цвет eq Test.Colour'Red'&$select=Цвет,Home,Id",
                            "People?$filter=Id eq " + GUID + "&$select=Id",
                            "People?$filter=Home/City eq 'Bern'",
                            "People?$select=Id");
        }
    }

    @Test
    void readsTheSameFromAtom() throws SQLException {
        try (CannedService service = CannedService.older(3, PEOPLE).xml("People", """
                        <feed xmlns="http://www.w3.org/2005/Atom" xmlns:d="urn:d" xmlns:m="urn:m" xmlns:gml="http://www.opengis.net/gml">
                        <entry><content type="image/png" src="photo"/><m:properties>
                          <d:Id>%s</d:Id><d:ID>7</d:ID><d:Цвет>Red</d:Цвет>
                          <d:Home><d:City><![CDATA[Be]]>rn</d:City><d:Previous><d:City>Ulm</d:City></d:Previous></d:Home>
                          <d:Scores m:type="Collection(Edm.Decimal)"><d:element>1.10</d:element><d:element>2</d:element></d:Scores>
                          <d:Place><gml:Point gml:srsName="http://www.opengis.net/def/crs/EPSG/0/4326"><gml:pos>52.5 13.4</gml:pos></gml:Point></d:Place>
                          <d:Pay>12.5</d:Pay><d:Nick>Al</d:Nick><d:Age m:type="Edm.Int32">40</d:Age>
                        </m:properties></entry></feed>""".formatted(GUID));
                Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT * FROM People WHERE Id = '" + GUID + "'"))
                    .containsExactly(PERSON);
            assertThat(service.takeUrls()).containsExactly("People?$filter=Id eq guid'" + GUID + "'");
        }
    }

    @Test
    void keepsDerivedPropertiesAsJsonWhenThereAreTooManyForColumns() throws SQLException {
        String derived = IntStream.range(0, 1001)
                .mapToObj(n ->
                        "<EntityType Name='D%1$s' BaseType='t.T'><Property Name='P%1$s' Type='Edm.Int32'/></EntityType>"
                                .formatted(n))
                .collect(Collectors.joining());
        try (CannedService service =
                        CannedService.v4(derived + """
                        <EntityType Name="T"><Property Name="V" Type="Edm.Int32"/></EntityType>
                        <EntityContainer Name="C"><EntitySet Name="Things" EntityType="t.T"/></EntityContainer>""").json("Things", "{\"value\":[{\"V\":1,\"P7\":2}]}");
                Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT * FROM Things")).containsExactly("1|{\"P7\":2}");
        }
    }

    @Test
    void addsFormattedValuesWhenAsked() throws SQLException {
        try (CannedService service =
                        oneValue(4, "Edm.Int32", "1, \"V@OData.Community.Display.V1.FormattedValue\": \"Active\"");
                Connection connection = service.connect("formattedValues=true")) {
            assertThat(rows(connection, "SELECT V_Formatted FROM Things")).containsExactly("Active");
            assertThat(service.requests().get(1).header("Prefer"))
                    .isEqualTo("odata.include-annotations=\"OData.Community.Display.V1.FormattedValue\"");
            assertThat(service.takeUrls()).containsExactly("Things?$select=V");
        }
    }

    @Test
    void refusesAReplyNestedPastTheLimit() throws SQLException {
        try (CannedService service = oneValue(4, "Edm.Untyped", "[".repeat(5000) + "]".repeat(5000));
                Connection connection = service.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT V FROM Things")).hasMessageContainingAll("limit", "200");
            service.xml("Things", "<feed><entry>" + "<a>".repeat(5000));
            assertThatThrownBy(() -> rows(connection, "SELECT V FROM Things"))
                    .hasMessageContaining("limit of 200 levels");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {"status": "ok"}                           # has no OData rows
            {"value": [1]}                             # not a JSON object
            {"value": [{"V": 1}], "error": "disk"}     # holds an error: "disk"
            {"value": [{"V": 1}                        # ended early
            <feed><entry/><m:error xmlns:m="urn:x/metadata"><m:message>disk</m:message></m:error></feed> # holds an error: disk
            <feed><entry/>                             # ended early
            <!DOCTYPE feed [<!ENTITY a "b">]><feed/>   # DOCTYPE
            <service/>                                 # <service> in place of OData rows
            """)
    void replyThatIsNotWholeRowsIsAnError(String body, String cause) throws SQLException {
        try (CannedService service = oneValue(4, "Edm.Int32", "1");
                Connection connection =
                        (body.startsWith("<") ? service.xml("Things", body) : service.json("Things", body)).connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT V FROM Things")).hasMessageContainingAll("page 1", cause);
        }
    }
}
