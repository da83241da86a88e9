package dev.sluice.rest.profile;

import java.util.List;
import java.util.Optional;

/**
 * One table's worth of an API.
 *
 * @param paging empty if the profile does not say
 * @param columns empty if they are to be inferred
 * @param key the names of the columns that identify a row, if the profile says
 */
public record Endpoint(
        String name,
        String description,
        RequestSpec request,
        ReplySpec reply,
        Optional<Paging> paging,
        List<RecordField> columns,
        List<String> key) {
    /** An endpoint of which only the request is known. */
    public static Endpoint of(String name, String description, RequestSpec request) {
        return new Endpoint(name, description, request, ReplySpec.UNKNOWN, Optional.empty(), List.of(), List.of());
    }

    /** The column of that name, in any letter case. */
    public Optional<RecordField> column(String columnName) {
        return columns.stream()
                .filter(field -> field.name().equalsIgnoreCase(columnName))
                .findFirst();
    }

    public Endpoint with(RequestSpec other) {
        return new Endpoint(name, description, other, reply, paging, columns, key);
    }

    public Endpoint with(RowLocation layout) {
        return new Endpoint(name, description, request, reply.with(layout), paging, columns, key);
    }

    /** This endpoint with that paging, and without the parameters whose places the paging fills. */
    public Endpoint with(Paging other) {
        List<Param> kept = request.params().stream()
                .filter(param -> !other.slots().contains(param.slot()))
                .toList();
        return new Endpoint(name, description, request.withParams(kept), reply, Optional.of(other), columns, key);
    }

    public Endpoint with(ReplySpec other) {
        return new Endpoint(name, description, request, other, paging, columns, key);
    }

    public Endpoint withKey(List<String> other) {
        return new Endpoint(name, description, request, reply, paging, columns, other);
    }

    public Endpoint withColumns(List<RecordField> others) {
        return new Endpoint(name, description, request, reply, paging, others, key);
    }

    /** The names of the records' own fields that the columns point into. */
    public List<String> fieldNames() {
        return columns.stream()
                .filter(field -> !field.path().matches())
                .map(field -> field.path().getMatchingProperty())
                .toList();
    }
}
