package dev.sluice.cli.authoring;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.infer.RowFinder;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import java.util.List;

/**
 * Finds the rows in a reply that a schema describes. Unlike a real reply, it has no long list to give the rows away, so
 * only names can tell a list in an envelope from a list inside one record.
 */
final class DescribedRows {
    private DescribedRows() {}

    static RowLocation find(JsonNode reply, String path) {
        RowLocation likeliest = RowFinder.choices(reply, path, List.of()).get(0);
        if (reply.isArray() || likeliest.shape() == RowShape.PARALLEL) {
            return likeliest;
        }
        boolean namesOne = path.matches(".*}(\\.json|/)?");
        boolean inRecord = likeliest.shape() == RowShape.OBJECT;
        for (JsonPointer at = likeliest.rows(); !inRecord && !at.matches(); at = at.head()) {
            inRecord = RowFinder.isFieldOfRecord(reply.at(at.head()), JsonNodes.lastKey(at), path, namesOne);
        }
        return inRecord ? new RowLocation(RowFinder.wrappedRecord(reply), RowShape.OBJECT) : likeliest;
    }
}
