package dev.sluice.cli.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.authoring.EndpointDraft;
import dev.sluice.cli.authoring.Proposal;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.ProfileWords;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.RowLocation;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Shows the parts of a draft. Whatever came from the API passes through {@link EndpointDraft#safe}. */
record DraftView(EndpointDraft draft, PrintWriter out) {
    private static final int REPLY_LINES = 24;
    private static final int WIDTH = 110;
    private static final int CELL_WIDTH = 30;
    private static final int PREVIEW_ROWS = 5;
    private static final int LISTED_COLUMNS = 40;

    void reply() {
        out.println(draft.request());
        List<String> lines =
                draft.reply().toPrettyString().lines().limit(REPLY_LINES + 1).toList();
        lines.stream().limit(REPLY_LINES).forEach(line -> out.println("  " + cut(line, WIDTH)));
        if (lines.size() > REPLY_LINES) {
            out.println("  ...");
        }
    }

    void choices(List<EndpointDraft.RowsOption> choices) {
        List<List<String>> lines = new ArrayList<>();
        for (EndpointDraft.RowsOption choice : choices) {
            RowLocation layout = choice.layout();
            lines.add(List.of(
                    (lines.size() + 1) + ".",
                    (draft.isWhole() ? "" : "over ") + choice.records() + (choice.records() == 1 ? " row" : " rows"),
                    meaning(layout),
                    "--rows " + (layout.rows().matches() ? "/" : layout.rows()) + " --shape "
                            + ProfileWords.of(layout.shape())));
        }
        out.println("\nThe rows could be:");
        aligned(lines, WIDTH);
    }

    private static String meaning(RowLocation layout) {
        return switch (layout.shape()) {
            case AUTO, ARRAY -> "each element of the array";
            case OBJECT -> layout.rows().matches() ? "the whole reply" : "the one object";
            case MAP -> "each key of the object";
            case PARALLEL -> "each position in the parallel arrays";
            case HEADED -> "each array after the one of names";
            case LINES -> "each line";
        };
    }

    void proposal(String title, Proposal proposal, Function<Endpoint, String> shown) {
        out.println(
                "\n" + title + ": " + draft.safe(proposal.endpoint().map(shown).orElse("none found")));
        out.println("  " + draft.safe(proposal.finding()));
    }

    void columns(Endpoint endpoint) {
        List<RecordField> columns = endpoint.columns();
        if (columns.isEmpty()) {
            out.println("\nThe reply has no rows, so the columns will be inferred when it has some.");
            return;
        }
        out.println("\nColumns:");
        aligned(
                columns.stream()
                        .limit(LISTED_COLUMNS)
                        .map(field -> List.of(
                                field.name(),
                                field.type().toString(),
                                field.children().isEmpty()
                                        ? ""
                                        : "also the view " + endpoint.name() + "_" + field.name()))
                        .toList(),
                WIDTH);
        if (columns.size() > LISTED_COLUMNS) {
            out.println("  and " + (columns.size() - LISTED_COLUMNS) + " more");
        }
        preview(endpoint);
    }

    private void preview(Endpoint endpoint) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(endpoint.columns().stream().map(RecordField::name).toList());
        for (JsonNode record : draft.records(endpoint, PREVIEW_ROWS)) {
            lines.add(endpoint.columns().stream()
                    .map(field -> record.at(field.path()))
                    .map(value -> value.isNull() ? "" : JsonNodes.plain(value))
                    .toList());
        }
        out.println("\nFirst rows:");
        aligned(lines, CELL_WIDTH);
    }

    /** Prints the first cell of each line, and as many more as fit. */
    private void aligned(List<List<String>> lines, int cellWidth) {
        List<StringBuilder> printed =
                lines.stream().map(line -> new StringBuilder()).toList();
        int used = 0;
        for (int i = 0; !lines.isEmpty() && i < lines.get(0).size() && used < WIDTH - CELL_WIDTH; i++) {
            int column = i;
            List<String> cells =
                    lines.stream().map(line -> cut(line.get(column), cellWidth)).toList();
            int width = cells.stream().mapToInt(String::length).max().orElse(0);
            IntStream.range(0, cells.size())
                    .forEach(row -> printed.get(row)
                            .append("  ")
                            .append(cells.get(row))
                            .append(" ".repeat(width - cells.get(row).length())));
            used += width + 2;
        }
        printed.forEach(line -> out.println(line.toString().stripTrailing()));
    }

    private String cut(String text, int width) {
        String safe = draft.safe(text);
        return safe.length() <= width ? safe : safe.substring(0, width - 3) + "...";
    }
}
