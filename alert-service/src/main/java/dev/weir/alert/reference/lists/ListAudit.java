package dev.weir.alert.reference.lists;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.index.Stored;
import dev.weir.index.follow.Located;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.json.Json;
import dev.weir.model.json.Times;
import org.jspecify.annotations.Nullable;

/**
 * The audit lines of one batch of list changes. Imported entries that follow closely on one another share a line. That
 * depends on the records alone and not on the batches, so a rebuild gives the same lines.
 */
final class ListAudit {
    private static final long MAX_GAP_MILLIS = 10_000;

    private final Commands out;
    private @Nullable Run run;
    private boolean runChanged;

    record Run(AuditLine line, long lastMillis) {}

    ListAudit(RedisStore redis, Commands out) {
        this.out = out;
        this.run =
                Stored.one(redis.call("GET", RedisKeys.AUDIT_IMPORT), Run.class).orElse(null);
    }

    void written(Located<?> record, Listed entry, @Nullable Listed before) {
        Listed covered = before == null ? null : before.handWritten();
        String byHand = covered != null && covered.entry().equals(entry.entry()) ? "list.restored" : "list.written";
        add(record, entry, entry.imported() ? "list.imported" : byHand, entry.actor());
    }

    void removed(Located<?> record, Listed entry, String actor) {
        add(record, entry, entry.imported() ? "list.import_removed" : "list.removed", actor);
    }

    void finish() {
        if (run != null && runChanged) {
            run.line().writeTo(out);
            out.add("SET", RedisKeys.AUDIT_IMPORT, Json.bytes(run));
            runChanged = false;
        }
    }

    private void add(Located<?> record, Listed entry, String action, String actor) {
        if (!entry.imported()) {
            AuditLine.of(record, AuditArea.LISTS, action, actor, entry.list(), describe(entry))
                    .writeTo(out);
            return;
        }
        if (run != null
                && run.line().action().equals(action)
                && run.line().actor().equals(actor)
                && run.line().subject().equals(entry.list())
                && record.timeMillis() - run.lastMillis() <= MAX_GAP_MILLIS) {
            run = new Run(run.line().counting(run.line().count() + 1), record.timeMillis());
        } else {
            finish();
            String summary = "beginning with " + describe(entry);
            run = new Run(
                    AuditLine.of(record, AuditArea.LISTS, action, actor, entry.list(), summary), record.timeMillis());
        }
        runChanged = true;
    }

    private static String describe(Listed entry) {
        return entry.field() + " " + entry.value()
                + (entry.validFrom() == null ? "" : " from " + Times.format(entry.validFrom()))
                + (entry.validUntil() == null ? "" : " until " + Times.format(entry.validUntil()))
                + (entry.reason() == null ? "" : ": " + entry.reason());
    }
}
