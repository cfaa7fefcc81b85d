package dev.weir.alert.review.alerts;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.alert.review.ReviewIndex;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.input.InvalidInputException;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.concurrent.Semaphore;

/** Exports alerts. The file is made in full, on disk, before it is sent, so a failure cannot pass for a shorter file. */
@Singleton
public final class AlertExport {
    public static final int MAX_ROWS = 50_000;
    static final String MEDIA_TYPE = "text/csv;charset=UTF-8";

    private final ReviewIndex index;
    private final AlertStore store;
    /** More at once would take the cores that verdicts need. */
    private final Semaphore turn = new Semaphore(1);

    AlertExport(ReviewIndex index, AlertStore store) {
        this.index = index;
        this.store = store;
    }

    /** A download of the alerts, newest first. */
    public Response csv(AlertFilter filter) throws IOException {
        if (!turn.tryAcquire()) {
            throw ProblemException.tooMany("overloaded", "another export is running");
        }
        try {
            FileChannel file = index.read(() -> fileOf(filter));
            index.finishReading();
            return Response.ok(Channels.newInputStream(file.position(0)), MEDIA_TYPE)
                    .header("Content-Disposition", "attachment; filename=\"alerts.csv\"")
                    .header("Content-Length", file.size())
                    .build();
        } finally {
            turn.release();
        }
    }

    /** The file goes when it is closed, or when the process ends. */
    private FileChannel fileOf(AlertFilter filter) {
        AlertStore.Found found = store.find(filter, null, MAX_ROWS);
        if (found.resumeBelow() != null) {
            throw new InvalidInputException(
                    "from", "and until must narrow an export to at most " + MAX_ROWS + " alerts");
        }
        try {
            FileChannel file =
                    FileChannel.open(Files.createTempFile("weir-alerts", ".csv"), READ, WRITE, DELETE_ON_CLOSE);
            try {
                AlertCsv.write(store.alerts(found.ids()), Channels.newOutputStream(file));
                return file;
            } catch (IOException | RuntimeException e) {
                file.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
