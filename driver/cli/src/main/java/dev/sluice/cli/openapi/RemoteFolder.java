package dev.sluice.cli.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.openapi.DocumentFolder.DocumentFile;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.TextFiles;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The folder of a document on a server: the addresses on its origin that start as its own does, up to the last slash. */
public final class RemoteFolder implements DocumentFolder {
    /** A decoded segment that a server might read as a step up, or as several segments. */
    private static final Pattern AMBIGUOUS = Pattern.compile("^\\.\\.|[/\\\\%\\p{Cc}]");

    private final HttpClient client;
    private final DocumentFile document;
    private final HttpUrl folder;

    /** Fetches the document, whose own address may redirect anywhere. Its folder is where it was found. */
    public RemoteFolder(HttpClient client, HttpUrl url) {
        this.client = client;
        document = fetch(HttpRequest.get(url).named("the document"));
        folder = Objects.requireNonNull(HttpUrl.get(document.address()).resolve("."));
    }

    @Override
    public DocumentFile document() {
        return document;
    }

    @Override
    public String locate(String from, String reference) {
        HttpUrl url = HttpUrl.get(from).resolve(reference);
        if (url == null || !contains(url)) {
            throw DocumentFolder.outside();
        }
        return url.toString();
    }

    @Override
    public DocumentFile read(String address) {
        return fetch(HttpRequest.get(HttpUrl.get(address)).redirectableTo(this::contains));
    }

    private boolean contains(HttpUrl url) {
        return url.toString().startsWith(folder.toString())
                && url.pathSegments().stream()
                        .skip(folder.pathSize() - 1L)
                        .noneMatch(segment -> AMBIGUOUS.matcher(segment).find());
    }

    private DocumentFile fetch(HttpRequest request) {
        return client.fetch(request.limitedTo(MAX_BYTES), Execution.detached(), reply -> {
            String name = client.show(reply.url());
            StringWriter text = new StringWriter();
            try {
                TextFiles.reader(reply.body(), UTF_8).transferTo(text);
            } catch (CharacterCodingException e) {
                throw new SluiceException(ErrorCode.BAD_REPLY, name + " is not UTF-8 text.", e);
            }
            return new DocumentFile(reply.url().toString(), name, text.toString());
        });
    }
}
