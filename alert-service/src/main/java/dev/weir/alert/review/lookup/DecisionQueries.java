package dev.weir.alert.review.lookup;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Iterators;
import dev.weir.alert.request.Portion;
import dev.weir.alert.review.EventLedger;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.label.Aftermath;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads decisions, alerts or not. */
@Singleton
public final class DecisionQueries {
    private final EventLedger ledger;

    /**
     * The latest revision, all of them, oldest first, and what has become of the event.
     *
     * @param complete false if the oldest revisions are left out for their size
     */
    @Schema(name = "DecisionDetail")
    public record Revised(
            Decision decision,
            List<Decision> revisions,
            boolean complete,
            @JsonUnwrapped Aftermath aftermath) {}

    DecisionQueries(EventLedger ledger) {
        this.ledger = ledger;
    }

    /** The latest revisions of the newest events, but for imported ones. */
    public List<Decision> recent(int count, @Nullable String merchantId) {
        return ledger.read(events -> Portion.firstOf(Iterators.transform(
                        events.open(newest(events.ofMerchant(merchantId), count)), EventQueries.Opened::decision))
                .items());
    }

    /** Throws a 404 for an event that is not there. */
    public Revised require(EventKey key, @Nullable Instant time) {
        RuntimeException missing = ledger.missing("there is no such decision");
        return ledger.read(events -> {
            EventRow event = events.find(key, time).orElseThrow(() -> missing);
            if (event.isImported()) {
                throw ProblemException.notFound("that event is imported history, which has no decision");
            }
            Iterator<Decision> newestFirst = events.revisions(event);
            Portion<Decision> newest = Portion.firstOf(newestFirst);
            return new Revised(
                    newest.items().get(0), newest.reversed(), !newestFirst.hasNext(), events.aftermath(event.place()));
        });
    }

    private static List<EventRow> newest(EventQueries events, int count) {
        return events.find(EventFilter.ALL, event -> !event.isImported(), null, count)
                .events();
    }
}
