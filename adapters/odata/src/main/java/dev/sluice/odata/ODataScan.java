package dev.sluice.odata;

import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Scan;
import dev.sluice.spi.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A planned read of a table, a view or a function. */
record ODataScan(
        ODataService service,
        Function<Filter, Verdict> verdicts,
        Verdict limitVerdict,
        List<ODataAddress> addresses,
        BiConsumer<ScanContext, RowSink> reader,
        Optional<Count> count,
        List<String> remarks)
        implements Scan {
    @Override
    public Verdict verdict(Filter filter) {
        return verdicts.apply(filter);
    }

    @Override
    public List<String> requests() {
        return addresses.stream().map(service::show).toList();
    }

    @Override
    public List<String> notes() {
        return Stream.concat(Stream.of(service.vendor().description()), remarks.stream())
                .filter(note -> !note.isEmpty())
                .toList();
    }

    /** For EXPLAIN: the columns that cost requests beyond those shown. */
    static List<String> remarksOn(CollectionPlan plan) {
        Stream<String> singly = plan.selection().singleReads().stream()
                .map(read -> "one more request for each row, to " + read.set() + "(...), brings "
                        + String.join(", ", read.properties()));
        Stream<String> second = Stream.of("a second read brings the columns that one URL cannot name")
                .filter(remark -> !plan.unnamed().isEmpty());
        return Stream.concat(singly, second).toList();
    }

    @Override
    public RowStream open(Execution execution) {
        return ScanContext.start(service, execution, reader);
    }
}
