package dev.weir.alert.review.alerts;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.request.Portion;
import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.review.Activity;
import dev.weir.model.event.EventKey;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads alerts. */
@Singleton
public final class AlertQueries {
    private final EventLedger ledger;

    /**
     * An alert with what analysts did to it, oldest first.
     *
     * @param complete false if the oldest activity is left out for its size
     */
    @Schema(name = "AlertDetail")
    public record Detail(@JsonUnwrapped Alert alert, List<Activity> activity, boolean complete) {}

    public record Reviewed(EventRow event, Detail detail) {}

    AlertQueries(EventLedger ledger) {
        this.ledger = ledger;
    }

    /** Newest first. */
    public Page<Alert> page(EventFilter filter, Paging paging) {
        return ledger.page(filter.onlyAlerts(null), paging, Alert::of);
    }

    /** Throws a 404 for an event that is no alert. */
    public Detail require(EventKey key, @Nullable Instant time) {
        RuntimeException missing = ledger.missing("there is no such alert");
        return ledger.read(events -> detail(events.findAlert(key, time).orElseThrow(() -> missing), events));
    }

    /** Of a decided event, whether it is an alert or not. */
    public Reviewed reviewOf(EventKey key, Instant time) {
        RuntimeException missing = ledger.missing("there is no such decision");
        return ledger.read(events -> {
            EventRow event = events.find(key, time).orElseThrow(() -> missing);
            return new Reviewed(event, detail(event, events));
        });
    }

    private static Detail detail(EventRow event, EventQueries events) {
        Alert alert = Alert.of(events.open(List.of(event)).next(), events.review(event));
        try (Stream<Activity> activity = events.activity(event)) {
            Iterator<Activity> newestFirst = activity.iterator();
            return new Detail(alert, Portion.firstOf(newestFirst).reversed(), !newestFirst.hasNext());
        }
    }
}
