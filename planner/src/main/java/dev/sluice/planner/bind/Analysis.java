package dev.sluice.planner.bind;

import dev.sluice.spi.Column;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** A valid query, before any optimization. The rel has one field for each column. */
public record Analysis(RelNode rel, List<Column> columns, Map<Integer, RelDataType> parameterTypes, boolean limited) {}
