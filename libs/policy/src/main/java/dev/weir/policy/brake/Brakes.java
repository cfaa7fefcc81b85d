package dev.weir.policy.brake;

import dev.weir.model.decision.Braked;
import dev.weir.model.decision.Decision;
import dev.weir.policy.Brake;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import dev.weir.policy.Rule;
import dev.weir.policy.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Counts decisions for the brakes of any number of policies, by the events' own times. The live service and backtests
 * share it. For one thread.
 *
 * <p>A brake counts each event to which its rule applies and which is in the rule's rollout, once. The rule has fired
 * on the event if any revision lists it under its reasons, as it does when the rule fails, too.
 */
public final class Brakes {
    private static final int EVENTS_REMEMBERED = 100_000;

    private record Guard(Rule rule, Brake brake, Window window) {}

    private record Watched(long version, List<Guard> guards) {}

    private final Map<@Nullable String, Watched> byMerchant = new HashMap<>();
    private final CountedEvents counted;

    public Brakes() {
        this(EVENTS_REMEMBERED);
    }

    Brakes(int eventsRemembered) {
        this.counted = new CountedEvents(eventsRemembered);
    }

    /** How far the policy's brakes look back. Empty if no live rule has one. */
    public static Optional<Duration> longestWindow(Policy policy) {
        return policy.rules().stream()
                .filter(rule -> !rule.shadow())
                .map(Rule::brake)
                .filter(Objects::nonNull)
                .map(Brake::within)
                .max(Comparator.naturalOrder());
    }

    /** Whether that version, or a later one of the same policy, has been given to {@link #watch}. */
    public boolean knows(PolicyId id) {
        Watched watched = byMerchant.get(id.merchantId());
        return watched != null && watched.version() >= id.version();
    }

    /** Counts for this version from nothing, and no longer for an earlier one. It does nothing if it {@link #knows} it. */
    public void watch(PolicyId id, Policy policy) {
        if (knows(id)) {
            return;
        }
        List<Guard> guards = new ArrayList<>();
        for (Rule rule : policy.rules()) {
            Brake brake = rule.brake();
            if (brake != null && !rule.shadow()) {
                guards.add(new Guard(rule, brake, new Window(brake.within())));
            }
        }
        byMerchant.put(id.merchantId(), new Watched(id.version(), guards));
    }

    /**
     * Counts a revision that this version had a part in, and returns the brakes that trip at it. A version trips only
     * once: the caller is to follow it with one that has those rules in shadow.
     */
    public List<Braked> count(PolicyId id, Decision decision) {
        List<Braked> trips = add(id, decision).stream()
                .filter(guard -> guard.brake()
                        .tripsAt(guard.window().fired(), guard.window().events()))
                .map(guard -> trip(guard, id, decision))
                .toList();
        if (!trips.isEmpty()) {
            byMerchant.put(id.merchantId(), new Watched(id.version(), List.of()));
        }
        return trips;
    }

    /** Counts a revision and lets nothing trip, for while the windows are being filled again. */
    public void recall(PolicyId id, Decision decision) {
        add(id, decision);
    }

    /** Returns the brakes for which the event counts. */
    private List<Guard> add(PolicyId id, Decision decision) {
        Watched watched = byMerchant.get(id.merchantId());
        if (watched == null
                || watched.version() != id.version()
                || watched.guards().isEmpty()) {
            return List.of();
        }
        CountedEvents.Counted before = counted.of(decision, id);
        if (before == null) {
            return List.of();
        }
        List<Guard> concerned = new ArrayList<>();
        for (int i = 0; i < watched.guards().size(); i++) {
            Guard guard = watched.guards().get(i);
            Rule rule = guard.rule();
            boolean fired = hasFired(rule, id, decision);
            if (fired || (rule.appliesTo(decision.type()) && rule.isLiveFor(decision.event()))) {
                Window window = guard.window();
                window.add(decision.time().toEpochMilli(), !before.asEvent.get(i), fired && !before.asFired.get(i));
                before.asEvent.set(i);
                before.asFired.set(i, fired || before.asFired.get(i));
                concerned.add(guard);
            }
        }
        return concerned;
    }

    private static boolean hasFired(Rule rule, PolicyId id, Decision decision) {
        return decision.reasons().stream()
                .anyMatch(reason ->
                        reason.rule().equals(rule.id()) && Objects.equals(reason.merchantId(), id.merchantId()));
    }

    private static Braked trip(Guard guard, PolicyId id, Decision decision) {
        return new Braked(
                guard.rule().id(),
                id.merchantId(),
                decision.time(),
                guard.window().fired(),
                guard.window().events(),
                guard.brake().above().toString(),
                Durations.format(guard.brake().within()));
    }
}
