package dev.sluice.http.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.http.Json;
import dev.sluice.http.Reply;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import okio.ByteString;

/** The saved tokens of one sign-in: a small JSON file that only its owner can read, replaced whole or not at all. */
public final class TokenFile {
    private static final int VERSION = 1;

    private final Path folder;
    private final Path file;

    /** The key says whose tokens these are. The file's name is its digest, so changing a key would sign users out. */
    public TokenFile(Settings settings, String... key) {
        this.folder = settings.find(AuthSettings.TOKEN_STORE)
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".sluice", "tokens"));
        String digest = ByteString.encodeUtf8(String.join("\n", key)).sha256().hex();
        this.file = folder.resolve(digest.substring(0, 32) + ".json");
    }

    public Path path() {
        return file;
    }

    /** The saved values, or none if there is no file. */
    public Map<String, String> read() {
        JsonNode json;
        try {
            json = Json.tree(Reply.text(Files.readAllBytes(file)));
        } catch (NoSuchFileException e) {
            return Map.of();
        } catch (JsonProcessingException e) {
            throw unreadable("is damaged. Delete it, and sign in again");
        } catch (IOException e) {
            throw unreadable("cannot be read: " + e);
        }
        if (json.path("version").asInt() != VERSION) {
            throw unreadable(
                    json.path("version").asInt() > VERSION
                            ? "is from a later release of Sluice. Use that release, or set tokenStore to another folder"
                            : "is damaged. Delete it, and sign in again");
        }
        Map<String, String> values = new HashMap<>();
        json.properties()
                .forEach(field -> values.put(field.getKey(), field.getValue().asText()));
        values.remove("version");
        return values;
    }

    /** Runs work that reads or writes the file, while every other thread and process that would do so waits. */
    public <T> T locked(Supplier<T> work) {
        try {
            Files.createDirectories(folder, ownerOnly("rwx------"));
            Path lock = folder.toRealPath().resolve(file.getFileName() + ".lock");
            // A file lock belongs to the whole JVM, and an interned name is shared even with other class loaders.
            synchronized (lock.toString().intern()) {
                try (FileChannel channel = FileChannel.open(lock, Set.of(CREATE, WRITE), ownerOnly("rw-------"))) {
                    channel.lock();
                    return work.get();
                }
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** Replaces the values, durably. The caller must be inside {@link #locked}. */
    public void write(Map<String, String> values) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("version", VERSION);
        new TreeMap<>(values).forEach(json::put);
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            Files.deleteIfExists(draft);
            try (FileChannel channel = FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), ownerOnly("rw-------"))) {
                restrictOnWindows(draft);
                Channels.newOutputStream(channel).write((json + "\n").getBytes(UTF_8));
                channel.force(true);
            }
            Files.move(draft, file, ATOMIC_MOVE);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private FileAttribute<?>[] ownerOnly(String permissions) {
        return isPosix()
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    private void restrictOnWindows(Path draft) throws IOException {
        AclFileAttributeView acl = Files.getFileAttributeView(draft, AclFileAttributeView.class);
        if (!isPosix() && acl != null) {
            acl.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(acl.getOwner())
                    .setPermissions(AclEntryPermission.values())
                    .build()));
        }
    }

    private boolean isPosix() {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private SluiceException unreadable(String problem) {
        return new SluiceException(ErrorCode.IO, "The token file " + file + " " + problem + ".");
    }

    private SluiceException unwritable(IOException failure) {
        return new SluiceException(
                ErrorCode.IO,
                "Tokens cannot be saved in " + folder + ": " + failure
                        + ". Set tokenStore to a folder that can be written.");
    }
}
