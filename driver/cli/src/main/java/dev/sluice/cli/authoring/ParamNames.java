package dev.sluice.cli.authoring;

import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Names proposed parameters so that each makes a useful column. */
public final class ParamNames {
    private ParamNames() {}

    public static List<Param> unique(List<Param> params) {
        List<String> names = Names.unique(params.stream().map(Param::name).toList());
        return IntStream.range(0, params.size())
                .mapToObj(i -> params.get(i).named(names.get(i)))
                .toList();
    }

    /**
     * A parameter shares its column with a field of the same name, and a query that sets it gets only the rows in which
     * the two are equal. So it is renamed where they may differ, as a latitude does from the nearest grid point's.
     */
    public static Endpoint apartFromFields(Endpoint endpoint, BiPredicate<Param, RecordField> meansTheSame) {
        List<Param> params = endpoint.request().params().stream()
                .map(param -> endpoint.column(param.name())
                        .filter(field -> param.constant().isEmpty())
                        .filter(field -> !isComparable(param, field) || !meansTheSame.test(param, field))
                        .map(field -> param.named(param.name() + "_param"))
                        .orElse(param))
                .toList();
        return endpoint.with(endpoint.request().withParams(unique(params)));
    }

    private static boolean isComparable(Param param, RecordField field) {
        DataType type = param.columnType(DataType.VARCHAR);
        return type.equals(field.type()) && type.kind() != DataType.Kind.DECIMAL && type.kind() != DataType.Kind.JSON;
    }
}
