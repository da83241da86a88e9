package dev.sluice.bigquery;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.util.Objects.requireNonNull;

import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.Objects;
import com.google.api.services.storage.model.StorageObject;
import dev.sluice.database.warehouse.StagedFile;
import dev.sluice.database.warehouse.StagingArea;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The staging bucket. */
record CloudStorage(GoogleApi api, StagingArea.Location location) implements StagingArea.Store {
    @Override
    public void put(String key, StagedFile content, Execution execution) {
        StorageObject object = new StorageObject().setName(key);
        GoogleApi.GoogleRequest<StorageObject> insert = () -> objects()
                .insert(location.bucket(), object, GoogleApi.content(content))
                .setDisableGZipContent(true);
        at(key, () -> api.call(execution, insert));
    }

    /** Replaces the file's content with the object's. */
    void download(String key, Path file, Execution execution) {
        GoogleApi.GoogleStep<Long> download = () -> {
            Storage.Objects.Get get = objects().get(location.bucket(), key);
            try (InputStream in = get.executeMediaAsInputStream();
                    OutputStream out = Files.newOutputStream(file)) {
                byte[] buffer = new byte[1 << 16];
                for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                    execution.checkRunning();
                    out.write(buffer, 0, read);
                }
            }
            return Files.size(file);
        };
        at(key, () -> requireNonNull(api.send(execution, 0, download)));
    }

    @Override
    public List<String> list(String prefix) {
        GoogleApi.GoogleRequest<Objects> listing =
                () -> objects().list(location.bucket()).setPrefix(prefix);
        List<StorageObject> found = at(prefix, () -> api.list(Execution.detached(), listing, Objects::getItems));
        return found.stream().map(StorageObject::getName).toList();
    }

    @Override
    public void delete(String key) {
        GoogleApi.GoogleRequest<Void> delete = () -> objects().delete(location.bucket(), key);
        at(key, () -> api.callUnless(HTTP_NOT_FOUND, Execution.detached(), delete));
    }

    private Storage.Objects objects() {
        return api.storage().objects();
    }

    private <T> T at(String key, Supplier<T> call) {
        try {
            return call.get();
        } catch (SluiceException e) {
            throw e.in(location.url(key));
        }
    }
}
