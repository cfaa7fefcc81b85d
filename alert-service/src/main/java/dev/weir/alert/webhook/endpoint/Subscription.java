package dev.weir.alert.webhook.endpoint;

import dev.weir.alert.webhook.format.Notice;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.log.DeciderOutput;
import java.util.List;
import java.util.Set;

/**
 * What an endpoint hears of.
 *
 * @param events types of event, such as "login", or "*" for all
 */
public record Subscription(List<Verdict> verdicts, List<String> events, List<Notice.Type> types) {
    public static final String EVERY_EVENT = "*";
    public static final Subscription DEFAULT = new Subscription(
            List.of(Verdict.REVIEW, Verdict.BLOCK),
            List.of(EVERY_EVENT),
            List.of(Notice.Type.CREATED, Notice.Type.REVISED));

    public Subscription {
        verdicts = List.copyOf(verdicts);
        events = List.copyOf(events);
        types = List.copyOf(types);
    }

    public boolean hearsOfDecisions() {
        return types.contains(Notice.Type.CREATED) || types.contains(Notice.Type.REVISED);
    }

    public boolean hearsOfReviews() {
        return types.contains(Notice.Type.RESOLVED) || types.contains(Notice.Type.REOPENED);
    }

    public boolean hearsOfBrakes() {
        return types.contains(Notice.Type.BRAKED);
    }

    /** Whether it asks for the same messages, in whatever order it names them. */
    public boolean isSameAs(Subscription other) {
        return Set.copyOf(types).equals(Set.copyOf(other.types))
                && Set.copyOf(events).equals(Set.copyOf(other.events))
                && (!hearsOfDecisions() || Set.copyOf(verdicts).equals(Set.copyOf(other.verdicts)));
    }

    /** The verdicts do not count here, because an allowed payment can be resolved too. */
    public boolean wants(Notice.Type type, String eventType) {
        return types.contains(type) && (events.contains(EVERY_EVENT) || events.contains(eventType));
    }

    /** Revision 1 if its verdict is wanted; a later one if it changes the verdict, to or from a wanted one. */
    public boolean wants(DeciderOutput.Decided decided) {
        Decision decision = decided.decision();
        Verdict previous = decided.previousVerdict();
        return !decision.event().isProbe()
                && wants(Notice.Type.of(decision), decision.type())
                && decision.verdict() != previous
                && (verdicts.contains(decision.verdict()) || (previous != null && verdicts.contains(previous)));
    }
}
