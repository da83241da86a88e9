package dev.sluice.cli.profile;

import static java.util.stream.Collectors.joining;

import dev.sluice.cli.SluiceCommand;
import dev.sluice.cli.UsageException;
import dev.sluice.cli.authoring.EndpointDraft;
import dev.sluice.cli.authoring.EndpointReading;
import dev.sluice.cli.authoring.PastedCall;
import dev.sluice.cli.authoring.ProfileWriter;
import dev.sluice.cli.authoring.Proposal;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.JobSpec;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.ProfileValues;
import dev.sluice.rest.profile.ReplyFormat;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.TextFiles;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "add",
        sortOptions = false,
        description = "Calls a URL, proposes its rows, paging, columns and key, and adds it to a profile.")
@SuppressWarnings("NullAway.Init")
final class ProfileAddCommand extends SluiceCommand implements Runnable {
    private static final int MAX_CHOICES = 9;

    @Parameters(index = "0", paramLabel = "NAME", description = "The table's name.")
    private String name;

    @Parameters(index = "1", paramLabel = "URL", description = "It may have placeholders such as {id}.")
    private String url;

    @Option(
            names = {"-p", "--profile"},
            paramLabel = "FILE",
            defaultValue = ProfileCommand.DEFAULT_FILE,
            description = "The profile to make or add to (default: ${DEFAULT-VALUE}).")
    private Path file;

    @Option(
            names = {"-y", "--yes"},
            description = "Take the proposals and write the file, without asking.")
    private boolean yes;

    @Option(
            names = {"-X", "--method"},
            description = "GET or POST. A body implies POST.")
    private RequestSpec.@Nullable Method method;

    @Option(
            names = {"-d", "--body"},
            paramLabel = "BODY",
            description = "The body of a POST: JSON, or a form such as a=1&b=2.")
    private @Nullable String body;

    @Option(
            names = {"-H", "--header"},
            paramLabel = "'NAME: VALUE'",
            description = "A header. A secret one is not written.")
    private List<String> headers = new ArrayList<>();

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "A value for a placeholder.")
    private Map<String, String> values = new LinkedHashMap<>();

    @Option(names = "--rows", paramLabel = "POINTER", description = "Where the rows are, such as /data/items.")
    private @Nullable String rows;

    @Option(names = "--shape", description = "array, object, map, parallel, headed or lines.")
    private RowShape shape = RowShape.AUTO;

    @Option(
            names = "--paging",
            paramLabel = "YAML",
            description = "As in a profile, such as none or '{scheme: page, param: p}'.")
    private @Nullable String paging;

    @Option(names = "--since", paramLabel = "NAME", description = "The parameter that asks for changed rows, or none.")
    private @Nullable String since;

    @Option(
            names = "--job",
            paramLabel = "YAML",
            description = "How to wait for the export that the call starts, as in a profile.")
    private @Nullable String job;

    @Option(names = "--idempotent", description = "The POST only reads, so it may be sent again.")
    private boolean idempotent;

    @Option(names = "--format", description = "json, csv or xml, if the reply does not say.")
    private ReplyFormat.@Nullable Syntax format;

    @Option(names = "--encoding", description = "Of CSV or XML, such as windows-1252.")
    private @Nullable Charset encoding;

    @Mixin
    private SourceOptions source;

    @Override
    public void run() {
        PrintWriter out = console().out();
        Optional<Dialogue> dialogue = Optional.of(new Dialogue(console()))
                .filter(any -> !yes && console().terminal());
        PastedCall call = call();
        Optional<RowLocation> givenLayout = givenLayout();

        EndpointDraft.DraftTarget target = new EndpointDraft.DraftTarget(
                file.toString(), Optional.of(file).filter(Files::exists).map(TextFiles::readVerbatim));
        try (EndpointDraft draft = new EndpointDraft(name, call, source.settings(), target, Execution.detached())) {
            DraftView view = new DraftView(draft, out);
            view.reply();
            Endpoint located = draft.endpoint(givenLayout.orElseGet(() -> choose(draft, view, dialogue)));
            located.request()
                    .job()
                    .ifPresent(found -> out.println("\nExport: " + draft.safe(ProfileWriter.job(found))));
            EndpointReading reading =
                    withHiddenRows(draft.read(withPaging(located, draft, view, dialogue)), view, dialogue);
            reading.failure().ifPresent(failure -> out.println("  But a later page failed: " + failure));
            view.columns(reading.endpoint());
            Endpoint endpoint = withKeyAndSince(reading, view, dialogue);
            String text = draft.text(endpoint);
            if (yes
                    || dialogue.filter(asker -> asker.confirm("\nWrite " + name + " to " + file + "?"))
                            .isPresent()) {
                ProfileCommand.save(file, text);
                printNextStep(endpoint, reading, draft, out);
            } else {
                out.println("\nNothing was written." + (dialogue.isEmpty() ? " Add --yes to write " + file + "." : ""));
            }
        }
    }

    private PastedCall call() {
        if (method == RequestSpec.Method.GET && body != null) {
            throw new UsageException("A GET has no body.");
        }
        Map<String, String> named = new LinkedHashMap<>();
        for (String header : headers) {
            String[] parts = header.split(":", 2);
            if (parts.length < 2) {
                throw new UsageException("Write a header as 'Name: value'.");
            }
            named.put(parts[0].strip(), parts[1].strip());
        }
        return new PastedCall(
                url,
                Optional.ofNullable(body == null && method == RequestSpec.Method.POST ? "{}" : body),
                named,
                values,
                idempotent,
                Optional.ofNullable(paging),
                Optional.ofNullable(job).map(text -> JobSpec.parse("--job", text)),
                new ReplyFormat(Optional.ofNullable(format), Optional.empty(), Optional.ofNullable(encoding)));
    }

    private Optional<RowLocation> givenLayout() {
        try {
            return rows == null && shape == RowShape.AUTO
                    ? Optional.empty()
                    : Optional.of(new RowLocation(ProfileValues.pointer(Objects.requireNonNullElse(rows, "")), shape));
        } catch (IllegalArgumentException e) {
            throw new UsageException("--rows " + e.getMessage() + ".");
        }
    }

    private static RowLocation choose(EndpointDraft draft, DraftView view, Optional<Dialogue> dialogue) {
        List<EndpointDraft.RowsOption> choices = draft.choices(MAX_CHOICES);
        view.choices(choices);
        int number = dialogue.filter(any -> choices.size() > 1)
                .map(asker -> asker.choose("Which are the rows?", choices.size()))
                .orElse(1);
        return choices.get(number - 1).layout();
    }

    private static Endpoint withPaging(
            Endpoint endpoint, EndpointDraft draft, DraftView view, Optional<Dialogue> dialogue) {
        if (endpoint.paging().filter(Paging.NONE::equals).isPresent()) {
            return endpoint;
        }
        boolean given = endpoint.paging().isPresent();
        Proposal proposal = draft.paging(endpoint);
        if (given && proposal.endpoint().isEmpty()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY, "That paging does not work. " + draft.safe(proposal.finding()));
        }
        view.proposal(
                "Paging", proposal, paged -> ProfileWriter.paging(paged.paging().orElseThrow()));
        return taken(proposal, "Use this paging?", dialogue.filter(any -> !given))
                .orElse(endpoint);
    }

    private static EndpointReading withHiddenRows(
            EndpointReading reading, DraftView view, Optional<Dialogue> dialogue) {
        Optional<Proposal> wider = reading.hiddenRows();
        wider.ifPresent(proposal -> view.proposal("Hidden rows", proposal, any -> "the API has a filter of its own"));
        return wider.flatMap(proposal -> taken(proposal, "Ask for them too?", dialogue))
                .map(view.draft()::read)
                .orElse(reading);
    }

    private Endpoint withKeyAndSince(EndpointReading reading, DraftView view, Optional<Dialogue> dialogue) {
        Proposal key = reading.key();
        view.proposal("Key", key, keyed -> String.join(", ", keyed.key()));
        Endpoint endpoint = taken(key, "Use this key?", dialogue).orElse(reading.endpoint());
        if ("none".equals(since)) {
            return endpoint;
        }
        Proposal bound = reading.since(endpoint, Optional.ofNullable(since));
        if (since != null && bound.endpoint().isEmpty()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "--since " + since + " is not proved. " + view.draft().safe(bound.finding()));
        }
        view.proposal(
                "Changed since",
                bound,
                tied -> tied.request().params().stream()
                        .filter(param -> param.tie().isPresent())
                        .map(ProfileWriter::param)
                        .collect(joining()));
        return taken(bound, "Use this parameter?", dialogue.filter(any -> since == null))
                .orElse(endpoint);
    }

    private static Optional<Endpoint> taken(Proposal proposal, String question, Optional<Dialogue> dialogue) {
        return proposal.endpoint()
                .filter(any -> dialogue.map(asker -> asker.confirm(question)).orElse(true));
    }

    private void printNextStep(Endpoint endpoint, EndpointReading reading, EndpointDraft draft, PrintWriter out) {
        out.println("\nWrote " + name + " to " + file + ".");
        draft.unwrittenAuth()
                .ifPresent(
                        auth -> out.println("The profile does not say how to sign in. Add auth: " + draft.safe(auth)));
        StringBuilder connection = new StringBuilder("jdbc:sluice:rest:profile=" + file);
        draft.secretSettings()
                .forEach(setting -> connection.append(';').append(setting).append("=..."));
        String table = quoted(name);
        String conditions = endpoint.request().params().stream()
                .flatMap(param -> param.example().stream()
                        .map(value -> param.name() + " = "
                                + (value.isTextual() ? Values.toSql(value.asText()) : value.asText())))
                .collect(joining(" AND "));
        out.println("Connect with " + connection);
        String query = "SELECT * FROM " + table + (conditions.isEmpty() ? "" : " WHERE " + conditions);
        out.println("Then try: " + query + " LIMIT 10");
        if (!endpoint.key().isEmpty()) {
            out.println("To keep a copy: LOAD INTO " + table + " MERGE "
                    + reading.changeColumn()
                            .map(column -> "INCREMENTAL BY " + draft.safe(quoted(column)) + " ")
                            .orElse("")
                    + query);
        }
    }

    private static String quoted(String identifier) {
        return identifier.matches("\\w+") ? identifier : '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
