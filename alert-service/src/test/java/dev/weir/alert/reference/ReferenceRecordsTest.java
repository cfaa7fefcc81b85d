package dev.weir.alert.reference;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.weir.alert.TestLedger;
import dev.weir.alert.reference.profile.ProfileStore;
import dev.weir.alert.reference.profile.StoredProfile;
import dev.weir.ledger.Database;
import dev.weir.ledger.follow.Located;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What may be swept off the reference topic, and what a ledger makes of the tombstones. A record's key is its offset. */
class ReferenceRecordsTest {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private final ReferenceProjection projection = new ReferenceProjection(List.of(new ProfileStore()));
    private final List<Located<ReferenceRecords.Keyed>> log = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgresql"})
    void allButThePresentGoesStaleAndASlotsLastRecordGoesLast(String kind, @TempDir Path scratch) throws Exception {
        write(0, profile("ada", "old"));
        write(0, profile("bob", "erased"));
        write(0, entry("deleted", null, false));
        write(0, entry("expiring", 5L, false));
        write(0, entry("covered", null, false));
        write(1, profile("ada", "new"));
        write(2, new Input.ProfileWritten("bob", Map.of()));
        write(2, new Input.ListEntryDeleted(new ListKey("block", Field.CARD_ID, "deleted"), "eve"));
        write(2, entry("covered", 3L, true));
        write(4, entry("covered", null, true));

        for (int size : List.of(1, log.size())) {
            try (Database database = TestLedger.open(kind, Files.createDirectory(scratch.resolve("by " + size)))) {
                Lists.partition(log, size).forEach(batch -> apply(batch, database));

                assertThat(staleBefore(1, database)).isEmpty();
                assertThat(staleBefore(3, database)).containsExactly("0", "1", "2");
                assertThat(staleBefore(9_999, database)).containsExactly("0", "1", "2", "6", "7", "8", "3");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgresql"})
    void anOldBackupLosesWhatWasDeletedAndSweptSince(String kind, @TempDir Path scratch) throws Exception {
        write(0, profile("ada", "old"));
        write(0, profile("bob", "erased"));
        write(1, profile("ada", "new"));
        // Compaction has taken the record that emptied Bob's profile.
        Stream.of("0", "1", "emptied")
                .forEach(key -> log.add(
                        new Located<>(new ReferenceRecords.Keyed(key, null), "reference", 0, log.size(), 50 * DAY)));
        try (Database database = TestLedger.open(kind, scratch)) {
            apply(log.subList(0, 2), database);
            assertThat(profiles("bob", database)).hasSize(1);

            apply(log.subList(2, log.size()), database);

            assertThat(profiles("bob", database)).isEmpty();
            assertThat(profiles("ada", database)).containsExactly(Map.of("name", "new"));
            assertThat(staleBefore(9_999, database)).isEmpty();
        }
    }

    private void write(long day, Input input) {
        ReferenceRecords.Keyed record = new ReferenceRecords.Keyed(String.valueOf(log.size()), input);
        log.add(new Located<>(record, "reference", 0, log.size(), day * DAY));
    }

    private void apply(List<Located<ReferenceRecords.Keyed>> batch, Database database) {
        database.write(projection.lock(), sql -> {
            projection.apply(batch, sql);
            return true;
        });
    }

    private static List<String> staleBefore(long day, Database database) {
        return database.read(sql -> new ReferenceRecords(sql).staleBefore(day * DAY, Duration.ofDays(1), 100));
    }

    private static List<Map<String, Object>> profiles(String user, Database database) {
        return database.read(sql -> ProfileStore.of(sql, user)).stream()
                .map(StoredProfile::profile)
                .toList();
    }

    private static Input profile(String user, String name) {
        return new Input.ProfileWritten(user, Map.of("name", name));
    }

    private static Input entry(String value, Long untilDay, boolean imported) {
        Instant until = untilDay == null ? null : Instant.ofEpochMilli(untilDay * DAY);
        return new Input.ListEntryWritten(
                "block", new ListEntry(Field.CARD_ID, value, null, until, null), imported, "eve");
    }
}
