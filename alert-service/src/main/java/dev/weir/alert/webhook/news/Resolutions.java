package dev.weir.alert.webhook.news;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.weir.alert.ledger.LedgerSpan;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.NewsLog.News;
import dev.weir.ledger.Database;
import dev.weir.ledger.LedgerUnavailableException;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Reviews;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Label;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.LabelChange;
import dev.weir.model.outcome.LabelState;
import jakarta.enterprise.context.control.ActivateRequestContext;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Finds resolved events in the ledger, as they may be older than anything on the decisions topic. */
@Singleton
public class Resolutions {
    private static final Logger LOG = Logger.getLogger(Resolutions.class);

    private final EventLedger ledger;
    private final Database database;
    private final LedgerSpan span;
    private final Clock clock;

    Resolutions(EventLedger ledger, Database database, LedgerSpan span, Clock clock) {
        this.ledger = ledger;
        this.database = database;
        this.span = span;
        this.clock = clock;
    }

    /** Of the action at this offset of the control topic, and none if its condition failed. Each names its event's latest revision. */
    @ActivateRequestContext
    List<News> news(AlertAction.Resolved action, Instant time, long offset) {
        boolean filling = ledger.isFilling();
        List<News> news = ledger.readWithin(
                MerchantScope.ALL,
                events -> action.alerts().stream()
                        .flatMap(alert -> events.at(alert.place()).stream())
                        .filter(event -> !event.isImported())
                        .map(event -> news(event, action.status(), time, offset))
                        .toList());
        // Only that read has made sure that the ledger is past the action.
        if (!ledger.actions().read(sql -> new Reviews(sql).tookEffect(offset))) {
            return List.of();
        }
        if (news.size() < action.alerts().size()) {
            if (filling) {
                throw new LedgerUnavailableException(
                        "the ledger is still being filled with the events that were resolved");
            }
            LOG.warnf(
                    "The action at offset %d names events that the ledger no longer has, which get no webhook", offset);
        }
        return news;
    }

    /** A revision never changes, so the ledger has to be up to date only to show that one is gone. */
    @ActivateRequestContext
    Optional<Decision> revision(Delivery.Subject subject) {
        Optional<Decision> stored = database.read(sql -> {
            try (EventQueries events = new EventQueries(sql, span.horizon())) {
                return revision(events, subject);
            }
        });
        if (stored.isPresent()) {
            return stored;
        }
        ledger.requireFilled("the webhooks of resolutions wait");
        return ledger.readWithin(MerchantScope.ALL, events -> revision(events, subject));
    }

    private static Optional<Decision> revision(EventQueries events, Delivery.Subject subject) {
        return events.find(
                        new EventKey(subject.type(), subject.id()),
                        requireNonNull(subject.resolved()).eventTime())
                .flatMap(event -> Streams.stream(events.revisions(event))
                        .filter(decision -> decision.revision() == subject.revision())
                        .findFirst());
    }

    private News news(EventRow event, AlertStatus status, Instant time, long offset) {
        Delivery.Subject subject = subject(event, status, time, offset);
        return new News(
                event.merchantId(),
                wish -> wish.wants(Notice.Type.of(status), subject.type()),
                endpointId -> Delivery.resolved(endpointId, subject, time, clock.instant()));
    }

    private static Delivery.Subject subject(EventRow event, AlertStatus status, Instant time, long offset) {
        // The ledger may already hold a later resolution, which has a message of its own.
        Label label = new LabelState(
                        event.labels().outcome(), LabelChange.resolved(status.label(), time.toEpochMilli(), offset))
                .label();
        return new Delivery.Subject(
                event.type(),
                event.id(),
                event.standing().revision(),
                requireNonNull(event.standing().verdict()),
                null,
                0,
                offset,
                new Notice.Resolved(event.place().time(), status, label));
    }
}
