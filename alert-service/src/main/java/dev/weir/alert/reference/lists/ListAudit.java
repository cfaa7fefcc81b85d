package dev.weir.alert.reference.lists;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditEntry;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditTable;
import dev.weir.alert.ledger.NamedValue;
import dev.weir.ledger.follow.Located;
import dev.weir.model.json.Times;
import dev.weir.model.log.Input;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The audit lines of one batch of list changes. Entries of one import that follow one another share a line. That depends
 * on the records alone and not on the batches, so a rebuild gives the same lines.
 */
final class ListAudit {
    /** Removals, and the records of earlier releases, do not name their import. A pause this long ends it. */
    private static final long MAX_GAP_MILLIS = 10_000;

    /** An entry is ended by the clock of a service, which may be ahead of Kafka's. */
    private static final long CLOCK_SLACK_MILLIS = 1_000;

    private static final NamedValue<Run> LATEST_RUN = new NamedValue<>("latest-import", Run.class);

    private final Handle sql;
    private final Map<String, AuditEntry> entries = new HashMap<>();
    private @Nullable Run run;

    /**
     * A line about an import, which further entries may join. It is kept for ever, so it holds nothing personal.
     *
     * @param likeness what its entries have in common
     */
    record Run(AuditLine line, String likeness, long lastMillis) {}

    ListAudit(Handle sql) {
        this.sql = sql;
        this.run = LATEST_RUN.find(sql).orElse(null);
    }

    void written(Located<?> record, Listed entry, @Nullable Listed before) {
        if (entry.imported()) {
            String importId = record.value() instanceof Input.ListEntryWritten written ? written.importId() : null;
            addToRun(record, entry, "list.imported", entry.actor(), importId);
        } else {
            String action = actionOf(entry, before);
            add(line(record, entry, action, entry.actor(), describe(entry) + earlierEnd(entry, before)), entry);
        }
    }

    void removed(Located<?> record, Listed entry, String actor) {
        if (entry.imported()) {
            addToRun(record, entry, "list.import_removed", actor, null);
        } else {
            add(line(record, entry, "list.removed", actor, describe(entry)), entry);
        }
    }

    void store() {
        AuditTable.storeEntries(sql, entries.values());
        if (run != null && entries.containsKey(run.line().id())) {
            LATEST_RUN.store(sql, run);
        }
    }

    private static String actionOf(Listed entry, @Nullable Listed before) {
        if (before == null) {
            return "list.written";
        }
        Listed covered = before.handWritten();
        if (covered != null && covered.entry().equals(entry.entry())) {
            return "list.restored";
        }
        return entry.hasExpired(entry.time().plusMillis(CLOCK_SLACK_MILLIS)) ? "list.expired" : "list.written";
    }

    private void addToRun(Located<?> record, Listed entry, String action, String actor, @Nullable String importId) {
        // What is removed came with any number of imports, and so with any reason.
        int reason = importId == null && action.equals("list.imported") ? Objects.hashCode(entry.reason()) : 0;
        String likeness = Arrays.asList(
                        action, actor, entry.list(), entry.field(), entry.merchantId(), importId, reason)
                .toString();
        AuditLine line;
        if (run != null
                && run.likeness().equals(likeness)
                && (importId != null || record.timeMillis() - run.lastMillis() <= MAX_GAP_MILLIS)) {
            line = run.line().counting(run.line().count() + 1);
            entries.put(
                    line.id(),
                    entries.getOrDefault(line.id(), line.about(List.of())).counting(line.count()));
        } else {
            line = line(record, entry, action, actor, "beginning with " + describe(entry));
            add(line, entry);
        }
        run = new Run(line.withoutPersonalDetails(), likeness, record.timeMillis());
    }

    private void add(AuditLine line, Listed entry) {
        entries.put(line.id(), line.about(entry.field(), entry.value()));
    }

    private static AuditLine line(Located<?> record, Listed entry, String action, String actor, String summary) {
        return AuditLine.of(record, AuditArea.LISTS, action, actor, entry.list(), summary)
                .forMerchant(entry.merchantId());
    }

    private static String describe(Listed entry) {
        return entry.field() + " " + entry.field().printable(entry.value())
                + (entry.validFrom() == null ? "" : " from " + Times.format(entry.validFrom()))
                + (entry.validUntil() == null ? "" : " until " + Times.format(entry.validUntil()))
                + (entry.reason() == null ? "" : ": " + entry.reason());
    }

    private static String earlierEnd(Listed entry, @Nullable Listed before) {
        if (before == null || Objects.equals(before.validUntil(), entry.validUntil())) {
            return "";
        }
        Instant end = before.validUntil();
        return end == null ? " (it had no end)" : " (its end was " + Times.format(end) + ")";
    }
}
