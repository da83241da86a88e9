package dev.sluice.tests.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.demo.server.LoopbackReply;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The ways in which services tell of changes, from the OData JSON formats and from the vendors' documents. */
public enum FeedDialect {
    /** OData 4.0: whole entities, and deletions by their entity-id. Its metadata says nothing of tracking. */
    STANDARD("Shop", "Things", "Code"),
    /** OData 4.01: only the changed properties, entities named by their id alone, and no "odata." prefix. */
    MINIMAL("Shop", "Things", "Code"),
    DATAVERSE("Microsoft.Dynamics.CRM", "accounts", "accountid"),
    GRAPH("microsoft.graph", "users", "id"),
    /** SAP's Operational Data Provisioning, in version 2. */
    ODP("ZODP_SRV", "FactsOfThings", "MATNR");

    final String namespace;
    final String set;
    final String key;

    FeedDialect(String namespace, String set, String key) {
        this.namespace = namespace;
        this.set = set;
        this.key = key;
    }

    /** A key, with the characters that an entity-id has to escape. */
    String keyFor(int number) {
        return this == DATAVERSE || this == GRAPH
                ? new UUID(0, number).toString()
                : "k%04d o'(a,b=/)%s".formatted(number, number % 2 == 0 ? "+%41" : "");
    }

    String metadata() {
        String schema = """
                <EntityType Name="user"><Key><PropertyRef Name="%2$s"/></Key>
                  <Property Name="%2$s" Type="%3$s" Nullable="false"/><Property Name="name" Type="Edm.String"/>
                  <Property Name="amount" Type="Edm.Int32"/>%4$s</EntityType>
                <EntityContainer Name="Container"><EntitySet Name="%5$s" EntityType="%1$s.user"/></EntityContainer>""".formatted(
                        namespace,
                        key,
                        this == DATAVERSE ? "Edm.Guid" : "Edm.String",
                        switch (this) {
                            case ODP -> "<Property Name='ODQ_CHANGEMODE' Type='Edm.String' sap:label='Change Mode'/>";
                            case GRAPH -> "<Property Name='aboutMe' Type='Edm.String'/>";
                            default -> "";
                        },
                        set);
        return (this == ODP ? """
                <Edmx Version="1.0" xmlns="http://schemas.microsoft.com/ado/2007/06/edmx"
                  xmlns:m="http://schemas.microsoft.com/ado/2007/08/dataservices/metadata"
                  xmlns:sap="http://www.sap.com/Protocols/SAPData"><DataServices m:DataServiceVersion="2.0">
                <Schema Namespace="%s" xmlns="http://schemas.microsoft.com/ado/2008/09/edm">%s</Schema>
                </DataServices></Edmx>""" : """
                <Edmx Version="4.0" xmlns="http://docs.oasis-open.org/odata/ns/edmx"><DataServices>
                <Schema Namespace="%s" xmlns="http://docs.oasis-open.org/odata/ns/edm">%s</Schema>
                </DataServices></Edmx>""").formatted(namespace, schema);
    }

    /** An entry for a row that was added or changed. The row before is null if it was added. */
    Map<String, Object> change(String id, Map<String, Object> before, Map<String, Object> after) {
        Map<String, Object> entry = new LinkedHashMap<>(after);
        if (before != null && (this == MINIMAL || this == GRAPH)) {
            entry.entrySet().removeIf(property -> Objects.equals(property.getValue(), before.get(property.getKey())));
        }
        if (this == MINIMAL && before != null) {
            entry.put("@id", entityId(id));
        } else {
            entry.put(key, id);
        }
        if (this == ODP) {
            entry.put("ODQ_CHANGEMODE", before == null ? "C" : "U");
        }
        return entry;
    }

    Map<String, Object> deletion(String id, String root) {
        String context = root + "$metadata#" + set + "/$deletedEntity";
        return switch (this) {
            case STANDARD -> Map.of("@odata.context", context, "id", root + entityId(id), "reason", "deleted");
            case MINIMAL -> Map.of("@removed", Map.of("reason", "deleted"), "@id", entityId(id));
            case DATAVERSE -> Map.of("@odata.context", context, "id", id, "reason", "deleted");
            case GRAPH -> Map.of("id", id, "@removed", Map.of("reason", "changed"));
            case ODP -> Map.of(key, id, "name", "", "amount", 0, "ODQ_CHANGEMODE", "D");
        };
    }

    private String entityId(String id) {
        return set + "('" + URLEncoder.encode(id.replace("'", "''"), UTF_8).replace("+", "%20") + "')";
    }

    String tokenParameter() {
        return this == ODP ? "!deltatoken" : "$deltatoken";
    }

    /** @param link "next" or "delta" */
    Map<String, Object> page(List<Map<String, Object>> entries, String link, String url) {
        Map<String, Object> page = new LinkedHashMap<>();
        page.put(this == ODP ? "results" : "value", entries);
        if (url != null) {
            page.put(this == ODP ? "__" + link : (this == MINIMAL ? "@" : "@odata.") + link + "Link", url);
        }
        return this == ODP ? Map.of("d", page) : page;
    }

    LoopbackReply expired() {
        return switch (this) {
            case DATAVERSE -> error(400, "0x80044352", "Version stamp associated with the client has expired.");
            case GRAPH -> error(400, "syncStateNotFound", "The sync state generation is not found.");
            case ODP -> error(404, "RSODP_ODATA/012", "There is no such delta token.");
            default -> error(410, "Gone", "The delta link is no longer valid.");
        };
    }

    static LoopbackReply error(int status, String code, String message) {
        return LoopbackReply.of(
                status,
                "application/json",
                "{\"error\":{\"code\":\"%s\",\"message\":\"%s\"}}".formatted(code, message));
    }
}
