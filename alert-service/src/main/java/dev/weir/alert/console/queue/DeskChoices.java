package dev.weir.alert.console.queue;

import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.review.alerts.Assignees;
import dev.weir.kit.auth.Caller;
import dev.weir.model.decision.RuleName;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.policy.Policy;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the forms about events offer. */
@Singleton
public final class DeskChoices {
    /** The one list that is taken to let payments through. */
    static final String ALLOW_LIST = "allow";

    private static final List<Field> BLOCKABLE =
            List.of(Field.DEVICE_ID, Field.CARD_ID, Field.IP, Field.USER_ID, Field.EMAIL);

    private static final int MAX_OWN_OFFERED = 16;

    private final EventLedger ledger;
    private final Assignees assignees;
    private final PolicyHistory policies;
    private final Caller caller;

    /** The holders are the merchants that a list entry can be made for, the likeliest first. The empty text is for all. */
    public record Choices(
            Assignees.People people,
            List<String> allLists,
            List<String> rules,
            List<Field> fields,
            List<String> holders) {
        /** Fraud must not land on the allow list by a slip of the hand. */
        public List<String> lists() {
            return allLists.stream().filter(list -> !list.equals(ALLOW_LIST)).toList();
        }

        public List<Field> ownEntities() {
            return fields.stream().filter(DeskChoices::isOwn).toList();
        }
    }

    DeskChoices(EventLedger ledger, Assignees assignees, PolicyHistory policies, Caller caller) {
        this.ledger = ledger;
        this.assignees = assignees;
        this.policies = policies;
        this.caller = caller;
    }

    public Choices forLines(@Nullable String merchantId, List<EventLine> lines) {
        return forMany(
                merchantId,
                lines.stream()
                        .map(line -> line.event().standing())
                        .flatMap(
                                standing -> Stream.concat(standing.rules().stream(), standing.shadowRules().stream())));
    }

    /** @param fired the rules that the page shows */
    Choices forMany(@Nullable String merchantId, Stream<String> fired) {
        List<Field> own = ledger.read(events -> events.ownEntities(MAX_OWN_OFFERED));
        return with(
                merchantId,
                fired,
                Stream.concat(BLOCKABLE.stream(), own.stream().sorted()));
    }

    public Choices forOne(Event event) {
        return with(
                event.merchantId(),
                Stream.of(),
                Stream.concat(
                        BLOCKABLE.stream().filter(field -> field.of(event) != null),
                        event.fields().keySet().stream().filter(DeskChoices::isOwn)));
    }

    private static boolean isOwn(Field field) {
        return field.kind() == Field.Kind.OWN_ENTITY;
    }

    private Choices with(@Nullable String merchantId, Stream<String> fired, Stream<Field> fields) {
        MerchantScope scope = caller.scope().narrowedTo(merchantId);
        String merchant = scope.only();
        Optional<Policy> shared = policies.livePolicy();
        Optional<Policy> own = merchant == null ? Optional.empty() : policies.livePolicy(merchant);
        Set<String> rules = new TreeSet<>(fired.toList());
        own.ifPresent(policy ->
                policy.rules().forEach(rule -> rules.add(new RuleName(merchant, rule.id()).toString())));
        List<String> holders = new ArrayList<>(scope.merchants());
        // A merchant's staff learn of the installation's rules only as they fire.
        if (!caller.scope().limited()) {
            shared.ifPresent(policy -> policy.rules().forEach(rule -> rules.add(rule.id())));
            holders.add("");
        }
        return new Choices(
                assignees.of(merchantId),
                Stream.concat(shared.stream(), own.stream())
                        .flatMap(policy -> policy.lists().stream())
                        .distinct()
                        .toList(),
                List.copyOf(rules),
                fields.toList(),
                holders);
    }
}
