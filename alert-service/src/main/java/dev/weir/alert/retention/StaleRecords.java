package dev.weir.alert.retention;

import dev.weir.alert.ledger.LedgerSpan;
import dev.weir.alert.log.ControlOwner;
import dev.weir.alert.log.TopicScan;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.subject.Erasures;
import dev.weir.alert.subject.LabelLog;
import dev.weir.ledger.erasure.ErasureTables;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.Activity;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Finds the keys to remove from the labels and control topics. Each call gives a bounded number, oldest first, and blocks. */
@Singleton
final class StaleRecords {
    private static final int MAX_PER_ROUND = 100_000;

    private final LabelLog labels;
    private final TopicScan scan;
    private final Erasures erasures;
    private final EventLedger ledger;
    private final Horizon horizon;

    StaleRecords(LabelLog labels, TopicScan scan, Erasures erasures, EventLedger ledger, LedgerSpan span) {
        this.labels = labels;
        this.scan = scan;
        this.erasures = erasures;
        this.ledger = ledger;
        this.horizon = span.horizon();
    }

    /** The labels that name people who were erased before a time, and after them the erasures, which name them too. */
    List<String> labels(long cutoffMillis, Duration grace) {
        Set<Place> erased = new HashSet<>();
        List<String> erasureKeys = new ArrayList<>();
        labels.erasures(cutoffMillis, erasure -> {
            if (erased.size() < MAX_PER_ROUND) {
                erased.add(erasure.event());
                if (erasure.timeMillis() < cutoffMillis - grace.toMillis()) {
                    erasureKeys.add(erasure.key());
                }
            }
        });
        List<String> keys = new ArrayList<>();
        if (!erased.isEmpty()) {
            labels.personalLabels(Long.MAX_VALUE, label -> {
                if (erased.contains(label.event())) {
                    keys.add(label.key());
                }
            });
        }
        keys.addAll(erasureKeys);
        return keys;
    }

    /** The actions whose events have left the ledger, and those with a comment that was erased before a time. */
    List<String> actions(long cutoffMillis) {
        long expiredMillis = Math.min(cutoffMillis, horizon.millis());
        boolean anyErased = erasures.readAfterAll(sql -> new ErasureTables(sql).latestMillis())
                .isPresent();
        List<String> keys = new ArrayList<>();
        scan.before(anyErased ? cutoffMillis : expiredMillis, Topic.CONTROL, record -> {
            AlertAction action = keys.size() < MAX_PER_ROUND ? actionOf(record) : null;
            if (action != null
                    && (record.timestamp() < expiredMillis
                            || hasErasedComment(action, record.timestamp(), cutoffMillis))) {
                keys.add(record.key());
            }
        });
        return keys;
    }

    private boolean hasErasedComment(AlertAction action, long timeMillis, long cutoffMillis) {
        Instant time = Instant.ofEpochMilli(timeMillis);
        if (Activity.of(action, time).comment() == null) {
            return false;
        }
        List<Place> events = action.alerts().stream().map(EventAt::place).toList();
        return ledger.actions().read(sql -> new ErasureTables(sql).wasAnyErased(events, timeMillis, cutoffMillis));
    }

    /** The ledger reports an unreadable record. */
    private static @Nullable AlertAction actionOf(ConsumerRecord<String, byte[]> record) {
        try {
            return ControlOwner.ALERTS.read(record.value(), AlertAction.class);
        } catch (UnreadableRecordException e) {
            return null;
        }
    }
}
