package dev.weir.alert.review.lookup;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.events.Tally;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an entity's events say of it. The counts and totals are over all of them.
 *
 * @param merchantId the merchant whose events alone were looked at, if any
 * @param events imported ones and outcomes included
 * @param fraud its payments that are labelled so
 * @param verdicts without those of the outcomes that were allowed
 * @param complete false if the neighbours and the listed payments are from its newest events only
 * @param neighbours the other entities in its events, the most frequent first
 * @param partial true while the ledger is still being filled, when older events may be missing
 */
public record EntityProfile(
        Field field,
        String value,
        @Nullable String merchantId,
        long events,
        long outcomes,
        long fraud,
        boolean complete,
        Map<Verdict, Long> verdicts,
        List<Neighbour> neighbours,
        Allowed allowed,
        List<ListQueries.Match> lists,
        @Nullable Boolean partial) {

    public static final int MAX_LISTED = 1_000;

    /** A user has a merchant where user ids are per merchant. */
    public record Neighbour(
            Field field, String value, @Nullable String merchantId, int events, Instant lastSeen) {}

    /** The transactions whose latest verdict is allow: their number, the newest first, and their sum in each currency. */
    public record Allowed(long count, List<Payment> payments, Map<String, BigDecimal> totals) {}

    public record Payment(String id, Instant time, BigDecimal amount, String currency) {}

    static EntityProfile of(
            Field field,
            String value,
            @Nullable String merchantId,
            UserIds userIds,
            Tally totals,
            EventQueries.Found newest,
            List<EventRow> allowed,
            List<ListQueries.Match> lists,
            @Nullable Boolean partial) {
        List<Payment> payments = allowed.stream()
                .map(event -> new Payment(
                        event.id(),
                        event.place().time(),
                        requireNonNull(event.amount()),
                        requireNonNull(event.currency())))
                .toList();
        Map<String, BigDecimal> sums = totals.under(Tally.ALLOWED);
        // A tally holds no sum of zero.
        payments.forEach(payment -> sums.putIfAbsent(payment.currency(), payment.amount()));
        return new EntityProfile(
                field,
                value,
                merchantId,
                totals.count(Tally.EVENTS),
                totals.count(Tally.OUTCOMES),
                totals.count(Tally.FRAUD),
                newest.resumeBelow() == null && partial == null,
                Maps.toMap(List.of(Verdict.values()), verdict -> totals.count(Tally.VERDICT + verdict)),
                neighbours(field, newest.events(), userIds),
                new Allowed(totals.count(Tally.ALLOWED_PAYMENTS), payments, sums),
                lists,
                partial);
    }

    private static List<Neighbour> neighbours(Field own, List<EventRow> newestFirst, UserIds userIds) {
        Map<List<@Nullable Object>, Neighbour> seen = new LinkedHashMap<>();
        for (EventRow event : newestFirst) {
            event.fields().forEach((field, value) -> {
                if (field.isEntity() && !field.equals(own)) {
                    String merchantId = userIds.needsMerchant(field) ? event.merchantId() : null;
                    seen.merge(
                            Arrays.asList(field, value, merchantId),
                            new Neighbour(
                                    field, value, merchantId, 1, event.place().time()),
                            (later, earlier) ->
                                    new Neighbour(field, value, merchantId, later.events() + 1, later.lastSeen()));
                }
            });
        }
        return seen.values().stream()
                .sorted(Comparator.comparingInt(Neighbour::events).reversed())
                .toList();
    }
}
