package dev.weir.alert.review.lookup;

import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What an entity's recent decisions say of it.
 *
 * @param complete false if it has had as many events as the index keeps for one entity, so older ones may be missing
 * @param neighbours the other entities in its events, the most frequent first
 */
public record EntityProfile(
        Field field,
        String value,
        int events,
        boolean complete,
        Map<Verdict, Integer> verdicts,
        List<Neighbour> neighbours,
        Allowed allowed,
        List<ListQueries.Match> lists) {

    public record Neighbour(Field field, String value, int events, Instant lastSeen) {}

    /** The transactions whose latest verdict is allow, newest first, with their sum in each currency. */
    public record Allowed(List<Payment> payments, Map<String, BigDecimal> totals) {}

    public record Payment(String id, Instant time, BigDecimal amount, String currency) {}

    /** The part of a decision that a profile needs, and that is never large. */
    private record Seen(Event event, Verdict verdict, Instant time) {}

    /** The decisions are latest revisions, newest first. */
    static EntityProfile of(
            Field field, String value, Stream<Decision> latest, boolean complete, List<ListQueries.Match> lists) {
        List<Seen> decisions = latest.map(one -> new Seen(one.event(), one.verdict(), one.time()))
                .toList();
        Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
        Arrays.stream(Verdict.values()).forEach(verdict -> verdicts.put(verdict, 0));
        decisions.forEach(decision -> verdicts.merge(decision.verdict(), 1, Integer::sum));
        return new EntityProfile(
                field,
                value,
                decisions.size(),
                complete,
                verdicts,
                neighbours(field, decisions),
                allowed(decisions),
                lists);
    }

    private static List<Neighbour> neighbours(Field own, List<Seen> decisions) {
        Map<Map.Entry<Field, String>, Neighbour> seen = new LinkedHashMap<>();
        for (Seen decision : decisions) {
            for (Field field : Field.ENTITIES) {
                String value = field.of(decision.event());
                if (value != null && field != own) {
                    seen.merge(
                            Map.entry(field, value),
                            new Neighbour(field, value, 1, decision.time()),
                            (later, earlier) -> new Neighbour(field, value, later.events() + 1, later.lastSeen()));
                }
            }
        }
        return seen.values().stream()
                .sorted(Comparator.comparingInt(Neighbour::events).reversed())
                .toList();
    }

    private static Allowed allowed(List<Seen> decisions) {
        List<Payment> payments = new ArrayList<>();
        Map<String, BigDecimal> totals = new TreeMap<>();
        for (Seen decision : decisions) {
            Event event = decision.event();
            if (decision.verdict() == Verdict.ALLOW
                    && event.type().equals(Event.TRANSACTION)
                    && event.amount() != null
                    && event.currency() != null) {
                payments.add(new Payment(event.id(), decision.time(), event.amount(), event.currency()));
                totals.merge(event.currency(), event.amount(), BigDecimal::add);
            }
        }
        return new Allowed(payments, totals);
    }
}
