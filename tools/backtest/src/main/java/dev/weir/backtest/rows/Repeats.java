package dev.weir.backtest.rows;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Rows whose type and id an earlier row has taken. As on the live path, only the first of them counts. */
public final class Repeats {
    private static final int EXAMPLES = 5;

    private final List<Path> files;
    private final List<String> retryPlaces = new ArrayList<>();
    private final List<String> conflictPlaces = new ArrayList<>();
    private long retries;
    private long conflicts;

    public Repeats(List<Path> files) {
        this.files = files;
    }

    public void add(boolean sameContent, int file, long line) {
        List<String> places = sameContent ? retryPlaces : conflictPlaces;
        if (places.size() < EXAMPLES) {
            places.add(files.get(file) + " line " + line);
        }
        if (sameContent) {
            retries++;
        } else {
            conflicts++;
        }
    }

    public long retries() {
        return retries;
    }

    public long conflicts() {
        return conflicts;
    }

    public void warn(Notes notes) {
        warn(notes, "the same content (retries)", retries, retryPlaces);
        warn(notes, "other content (conflicts)", conflicts, conflictPlaces);
    }

    private static void warn(Notes notes, String what, long count, List<String> places) {
        if (count > 0) {
            notes.warnOnce("Rows that repeat an id with %s: %d. Only the earliest row of an id counts. See %s%s."
                    .formatted(what, count, String.join(", ", places), count > places.size() ? " and more" : ""));
        }
    }
}
