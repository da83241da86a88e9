package dev.sluice.cli.profile;

import static java.util.stream.Collectors.joining;

import dev.sluice.cli.SluiceCommand;
import dev.sluice.cli.UsageException;
import dev.sluice.cli.authoring.EndpointDraft;
import dev.sluice.cli.authoring.PagingProof;
import dev.sluice.cli.authoring.PastedCall;
import dev.sluice.cli.authoring.ProfileWriter;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.ProfileValues;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.TextFiles;
import dev.sluice.spi.Values;
import java.io.PrintWriter;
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
        description = "Calls a URL, proposes its rows, paging and columns, and adds it to a profile.")
@SuppressWarnings("NullAway.Init")
final class ProfileAddCommand extends SluiceCommand implements Runnable {
    private static final int MAX_CHOICES = 9;

    @Parameters(index = "0", paramLabel = "NAME", description = "The table's name.")
    private String name;

    @Parameters(index = "1", paramLabel = "URL", description = "Its path may have placeholders such as {id}.")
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
            paramLabel = "JSON",
            description = "The body of a POST.")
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

    @Mixin
    private SourceOptions source;

    @Override
    public void run() {
        PrintWriter out = console().out();
        Optional<Dialogue> dialogue = Optional.of(new Dialogue(console()))
                .filter(any -> !yes && console().terminal());
        PastedCall call = call();
        Optional<RowLocation> givenLayout = givenLayout();
        Optional<Paging> givenPaging = Optional.ofNullable(paging)
                .map(text -> Paging.parse(
                        "--paging", text, call.body().isPresent() ? RequestSpec.Method.POST : RequestSpec.Method.GET));
        EndpointDraft.Target target = new EndpointDraft.Target(
                file.toString(), Optional.of(file).filter(Files::exists).map(TextFiles::readVerbatim));
        try (EndpointDraft draft = new EndpointDraft(name, call, source.settings(), target, Execution.detached())) {
            DraftView view = new DraftView(draft, out);
            view.reply();
            Endpoint endpoint = draft.endpoint(givenLayout.orElseGet(() -> choose(draft, view, dialogue)));
            view.columns(endpoint);
            String text = draft.text(withPaging(endpoint, draft, givenPaging, dialogue, out));
            if (yes
                    || dialogue.filter(asker -> asker.confirm("\nWrite " + name + " to " + file + "?"))
                            .isPresent()) {
                ProfileCommand.save(file, text);
                printNextStep(endpoint, draft, out);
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
                values);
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
        List<EndpointDraft.Choice> choices = draft.choices(MAX_CHOICES);
        view.choices(choices);
        int number = dialogue.filter(any -> choices.size() > 1)
                .map(asker -> asker.choose("Which are the rows?", choices.size()))
                .orElse(1);
        return choices.get(number - 1).layout();
    }

    private static Endpoint withPaging(
            Endpoint endpoint,
            EndpointDraft draft,
            Optional<Paging> given,
            Optional<Dialogue> dialogue,
            PrintWriter out) {
        if (given.filter(Paging.NONE::equals).isPresent()) {
            return endpoint.with(Paging.NONE);
        }
        PagingProof proof = draft.paging(endpoint);
        PagingProof.Result result = given.map(proof::attempt).orElseGet(proof::find);
        if (given.isPresent() && result.paging().isEmpty()) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY, "That paging does not work. " + draft.safe(result.finding()));
        }
        out.println("\nPaging: "
                + draft.safe(result.paging().map(ProfileWriter::paging).orElse("none found")));
        out.println("  " + draft.safe(result.finding()));
        return result.paging()
                .filter(found -> given.isPresent()
                        || dialogue.map(asker -> asker.confirm("Use this paging?"))
                                .orElse(true))
                .map(endpoint::with)
                .orElse(endpoint);
    }

    private void printNextStep(Endpoint endpoint, EndpointDraft draft, PrintWriter out) {
        out.println("\nWrote " + name + " to " + file + ".");
        draft.unwrittenAuth()
                .ifPresent(auth ->
                        out.println("The profile does not say where the key goes. Add auth: " + draft.safe(auth)));
        StringBuilder connection = new StringBuilder("jdbc:sluice:rest:profile=" + file);
        draft.secretSettings()
                .forEach(setting -> connection.append(';').append(setting).append("=..."));
        String table = name.matches("\\w+") ? name : '"' + name + '"';
        String conditions = endpoint.request().params().stream()
                .flatMap(param -> param.example().stream()
                        .map(value -> param.name() + " = "
                                + (value.isTextual() ? Values.toSql(value.asText()) : value.asText())))
                .collect(joining(" AND "));
        out.println("Connect with " + connection);
        out.println("Then try: SELECT * FROM " + table + (conditions.isEmpty() ? "" : " WHERE " + conditions)
                + " LIMIT 10");
    }
}
