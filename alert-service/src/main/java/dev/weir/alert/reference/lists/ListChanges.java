package dev.weir.alert.reference.lists;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.reference.ReferenceLog;
import dev.weir.index.progress.JobProgress;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Appended;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Changes lists. Names and entries are in normal form. Each call returns once events and reads see its change. One entry
 * outside the scope of the request's caller refuses the whole call.
 */
@Singleton
public final class ListChanges {
    public static final int MAX_PER_CALL = 1_000;

    private static final long TOLERATED_BACKLOG_MILLIS = 2_000;
    private static final Duration JOB_PATIENCE = Duration.ofSeconds(3);

    private static final int MAX_UNPACED = 100;
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(5);

    private final ReferenceLog log;
    private final JobProgress job;
    private final Caller caller;
    private final Clock clock;
    /** A change that depends on what is on the list runs alone. Plain writes run side by side. */
    private final ReadWriteLock turns = new ReentrantReadWriteLock(true);

    /**
     * The reply to a write.
     *
     * @param unchanged imported entries that were there already, just so
     * @param kept hand-written entries that match for at least as long as the imported ones would
     */
    @Schema(name = "EntriesWritten")
    public record Written(Instant time, int written, int unchanged, int kept) {}

    /** The reply to a removal. Kept are the hand-written entries that an import may not remove. */
    @Schema(name = "EntriesRemoved")
    public record Removed(Instant time, int removed, int kept) {}

    ListChanges(ReferenceLog log, JobProgress job, Caller caller, Clock clock) {
        this.log = log;
        this.job = job;
        this.caller = caller;
        this.clock = clock;
    }

    /** Short, as each of an import's records holds it. */
    public static String newImportId() {
        return Integer.toHexString(ThreadLocalRandom.current().nextInt());
    }

    /**
     * Of two entries with one key, the later counts.
     *
     * @param importId the same for all parts of one import; null for entries that are written by hand
     */
    public Written write(String list, List<ListEntry> entries, @Nullable String importId, String actor) {
        entries.forEach(entry -> caller.requireScope(entry.merchantId()));
        Map<ListKey, ListEntry> wanted = new LinkedHashMap<>();
        entries.forEach(entry -> wanted.put(entry.keyIn(list), entry));
        boolean plain = importId == null
                && !wanted.isEmpty()
                && wanted.keySet().stream().noneMatch(ListKey::coversMany)
                && log.read(sql -> entries.stream()
                        .map(entry -> entry.merchantId())
                        .distinct()
                        .allMatch(merchantId -> ListStore.exists(sql, list, merchantId)));
        Supplier<Written> change = plain
                ? () -> holding(turns.readLock(), () -> writePlain(list, wanted.values(), actor))
                : () -> holding(turns.writeLock(), () -> writeChecked(list, wanted, importId, actor));
        return paced(wanted.size(), change, Written::time);
    }

    public Removed remove(List<ListKey> keys, boolean onlyImported, String actor) {
        keys.forEach(key -> caller.requireScope(key.merchantId()));
        return paced(
                keys.size(),
                () -> holding(turns.writeLock(), () -> removeChecked(keys, onlyImported, actor)),
                Removed::time);
    }

    /** Removes an entry unless it has been written again since it had that {@link Listed#time}. */
    public ShownChange removeShown(ListKey key, Instant shownTime, String actor) {
        return changeShown(key, shownTime, entry -> new Input.ListEntryDeleted(key, actor));
    }

    /** On the same condition, gives it another end, sooner or later, or none. It is then one that is written by hand. */
    public ShownChange endShown(ListKey key, Instant shownTime, @Nullable Instant until, String actor) {
        return changeShown(key, shownTime, entry -> {
            boolean beginsInTime = until == null
                    || entry.validFrom() == null
                    || entry.validFrom().isBefore(until);
            ListEntry ending = entry.entry().during(beginsInTime ? entry.validFrom() : null, until);
            requireRoom(key.list(), List.of(ending), Map.of(key, entry));
            return new Input.ListEntryWritten(key.list(), ending, false, actor);
        });
    }

    /**
     * Makes each entry match from now until at least its end.
     *
     * @param stockReason for an entry that is given no reason, and had none
     */
    public List<Block> block(String list, List<ListEntry> entries, @Nullable String stockReason, String actor) {
        entries.forEach(entry -> caller.requireScope(entry.merchantId()));
        List<Block> blocks = new ArrayList<>();
        for (List<ListEntry> chunk : Chunks.of(entries, MAX_PER_CALL)) {
            blocks.addAll(blockChunk(list, chunk, stockReason, actor));
        }
        return blocks;
    }

    /** Moves each entry from its key to its new one. */
    void respell(Map<ListKey, ListKey> newKeys) {
        holding(turns.writeLock(), () -> {
            Instant now = log.catchUp().time();
            Map<ListKey, Listed> targets = find(newKeys.values());
            List<Input> changes = new ArrayList<>();
            find(newKeys.keySet()).values().stream()
                    .collect(Collectors.groupingBy(entry -> requireNonNull(newKeys.get(entry.key()))))
                    .forEach((key, outdated) -> changes.addAll(Respelling.of(key, targets.get(key), outdated, now)));
            return changes.isEmpty() ? now : log.write(changes).time();
        });
    }

    private ShownChange changeShown(ListKey key, Instant shownTime, Function<Listed, Input> change) {
        caller.requireScope(key.merchantId());
        return holding(turns.writeLock(), () -> {
            log.catchUp();
            Listed entry = find(List.of(key)).get(key);
            if (entry == null) {
                return new ShownChange(ShownChange.Effect.GONE, null);
            }
            if (!entry.time().equals(shownTime)) {
                return new ShownChange(ShownChange.Effect.CHANGED, entry);
            }
            log.write(List.of(change.apply(entry)));
            return new ShownChange(ShownChange.Effect.DONE, entry);
        });
    }

    private List<Block> blockChunk(String list, List<ListEntry> entries, @Nullable String stockReason, String actor) {
        return holding(turns.writeLock(), () -> {
            Instant now = log.catchUp().time();
            Map<ListKey, Listed> existing =
                    find(entries.stream().map(entry -> entry.keyIn(list)).toList());
            List<Block> blocks = entries.stream()
                    .map(entry -> Block.of(entry, existing.get(entry.keyIn(list)), now)
                            .orBecause(stockReason))
                    .toList();
            List<ListEntry> changed = blocks.stream()
                    .filter(block -> block.effect() != Block.Effect.KEPT)
                    .map(Block::entry)
                    .toList();
            if (!changed.isEmpty()) {
                requireRoom(list, changed, existing);
                writePlain(list, changed, actor);
            }
            return blocks;
        });
    }

    private Written writePlain(String list, Collection<ListEntry> entries, String actor) {
        return new Written(log.write(inputs(list, entries, null, actor)).time(), entries.size(), 0, 0);
    }

    private Written writeChecked(String list, Map<ListKey, ListEntry> wanted, @Nullable String importId, String actor) {
        Appended now = log.catchUp();
        Map<ListKey, Listed> existing = find(wanted.keySet());
        List<ListEntry> changed = new ArrayList<>();
        int kept = 0;
        for (ListEntry entry : wanted.values()) {
            Listed before = importId != null ? existing.get(entry.keyIn(list)) : null;
            ListEntry merged = FeedEntries.toWrite(entry, before, now.time()).orElse(null);
            if (merged == null) {
                kept++;
            } else if (before == null || !before.imported() || !before.entry().equals(merged)) {
                changed.add(merged);
            }
        }
        if (!changed.isEmpty()) {
            requireRoom(list, changed, existing);
            now = log.write(inputs(list, changed, importId, actor));
        }
        return new Written(now.time(), changed.size(), wanted.size() - changed.size() - kept, kept);
    }

    private Removed removeChecked(List<ListKey> keys, boolean onlyImported, String actor) {
        Appended now = log.catchUp();
        Collection<Listed> existing = find(keys).values();
        List<Input> changes = existing.stream()
                .filter(entry -> entry.imported() || !onlyImported)
                .sorted(Comparator.comparing(Listed::key, ListKey.ORDER))
                .map(entry -> onlyImported
                        ? FeedEntries.withdrawal(entry, actor, now.time())
                        : new Input.ListEntryDeleted(entry.key(), actor))
                .toList();
        Appended done = changes.isEmpty() ? now : log.write(changes);
        int removed = (int) changes.stream()
                .filter(Input.ListEntryDeleted.class::isInstance)
                .count();
        return new Removed(done.time(), removed, existing.size() - removed);
    }

    private Map<ListKey, Listed> find(Collection<ListKey> keys) {
        return log.read(sql -> ListStore.find(sql, keys));
    }

    private void requireRoom(String list, List<ListEntry> entries, Map<ListKey, Listed> existing) {
        log.read(sql -> {
            ListLimits.requireRoom(sql, list, entries, existing, clock.instant());
            return true;
        });
    }

    private static List<Input.ListEntryWritten> inputs(
            String list, Collection<ListEntry> entries, @Nullable String importId, String actor) {
        return entries.stream()
                .map(entry -> new Input.ListEntryWritten(list, entry, importId != null, actor, importId))
                .toList();
    }

    /** Holds bulk writes back to the job's speed, because payments queue behind whatever the job has yet to read. */
    private <T> T paced(int size, Supplier<T> change, Function<T, Instant> time) {
        if (size <= MAX_UNPACED) {
            return change.get();
        }
        if (!job.awaitHandled(log.catchUp().timeMillis() - TOLERATED_BACKLOG_MILLIS, JOB_PATIENCE)) {
            throw ProblemException.unavailable(
                    "job_behind", "the job is behind, so nothing was written; send it again");
        }
        T result = change.get();
        // The write has succeeded either way. If the job stays behind, a later one is refused.
        job.awaitHandled(time.apply(result).toEpochMilli(), JOB_PATIENCE);
        return result;
    }

    private static <T> T holding(Lock lock, Supplier<T> change) {
        try {
            if (!lock.tryLock(LOCK_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                throw ProblemException.tooMany("overloaded", "too many changes to lists are waiting");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ProblemException.unavailable("shutting_down", "this instance is stopping");
        }
        try {
            return change.get();
        } finally {
            lock.unlock();
        }
    }
}
