package dev.weir.ledger.events;

import com.google.common.collect.Maps;
import dev.weir.ledger.erasure.Subject;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.EventAt;
import dev.weir.ledger.review.Review;
import dev.weir.model.decision.Verdict;
import dev.weir.model.erasure.Redaction;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.event.Label;
import dev.weir.model.outcome.LabelState;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of an event without opening its revisions.
 *
 * @param transactionId null unless it is an outcome
 * @param review null unless it is an alert
 */
public record EventRow(
        Place place,
        String type,
        String id,
        String contentHash,
        @Nullable BigDecimal amount,
        @Nullable String currency,
        Map<Field, String> fields,
        @Nullable String transactionId,
        Standing standing,
        @Nullable Review review,
        LabelState labels) {

    /** The owner of an event that has no merchant. No id is blank. */
    static final String NO_MERCHANT = "";

    static EventRow of(Place place, Event event, String contentHash, Standing standing) {
        return new EventRow(
                place,
                event.type(),
                event.id(),
                contentHash,
                event.amount(),
                event.currency(),
                event.fields(),
                event.isOutcome() ? event.transactionId() : null,
                standing,
                null,
                LabelState.NONE);
    }

    public EventKey key() {
        return new EventKey(type, id);
    }

    public EventAt at() {
        return new EventAt(type, id, place.time(), merchantId());
    }

    public @Nullable String merchantId() {
        return fields.get(Field.MERCHANT_ID);
    }

    String owner() {
        return fields.getOrDefault(Field.MERCHANT_ID, NO_MERCHANT);
    }

    public boolean isImported() {
        return standing.verdict() == null;
    }

    /** Whether its person was erased, so that it no longer has the fields and features on which it was decided. */
    public boolean isErased() {
        return contentHash.equals(Redaction.ERASED_HASH);
    }

    public boolean isAllowedPayment() {
        return standing.verdict() == Verdict.ALLOW
                && type.equals(Event.TRANSACTION)
                && amount != null
                && currency != null;
    }

    public Label label() {
        return labels.label();
    }

    /** What names a merchant says nothing of another's event. */
    boolean isOpenTo(@Nullable String otherMerchantId) {
        return otherMerchantId == null || otherMerchantId.equals(merchantId());
    }

    /** A file of labels seldom has all of a payment's fields, so this tells its row from another payment with the id. */
    boolean hasMoneyOf(Event event) {
        BigDecimal other = event.amount();
        return amount == null
                || other == null
                || (amount.compareTo(other) == 0 && Objects.equals(currency, event.currency()));
    }

    /** As {@link Event#erased}. */
    EventRow erased() {
        Map<Field, String> left = Map.copyOf(Maps.filterKeys(fields, Field.MERCHANT_ID::equals));
        return new EventRow(
                place,
                type,
                id,
                Redaction.ERASED_HASH,
                amount,
                currency,
                left,
                transactionId,
                standing,
                review,
                labels);
    }

    EventRow with(Standing newStanding) {
        return new EventRow(
                place, type, id, contentHash, amount, currency, fields, transactionId, newStanding, review, labels);
    }

    EventRow with(LabelState newLabels) {
        return new EventRow(
                place, type, id, contentHash, amount, currency, fields, transactionId, standing, review, newLabels);
    }

    Set<Long> terms() {
        Set<Long> terms = EventFilter.terms(
                fields,
                type,
                id,
                standing.verdict(),
                label(),
                standing.flagged(),
                standing.rules(),
                standing.shadowRules());
        Subject.addAliasTerms(fields, terms);
        return terms;
    }
}
