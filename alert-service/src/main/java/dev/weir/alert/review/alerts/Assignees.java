package dev.weir.alert.review.alerts;

import dev.weir.alert.review.EventLedger;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.KeyRing;
import dev.weir.kit.keys.KeyTable;
import dev.weir.ledger.events.EventRow;
import dev.weir.model.input.InvalidInputException;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who has alerts, and who can be given one. Somebody who is limited to merchants learns only of those merchants' people. */
@Singleton
public final class Assignees {
    private static final int MAX_OFFERED = 500;

    private final EventLedger ledger;
    private final KeyRing keys;
    private final Caller caller;

    /**
     * The names that a page offers.
     *
     * @param able those whom an alert can be given to
     * @param all also those who had one when their key was revoked
     */
    public record People(List<String> able, List<String> all) {}

    Assignees(EventLedger ledger, KeyRing keys, Caller caller) {
        this.ledger = ledger;
        this.keys = keys;
        this.caller = caller;
    }

    /** For one merchant's alerts, or for any. */
    public People of(@Nullable String merchantId) {
        List<String> holders =
                ledger.read(events -> events.ofMerchant(merchantId).assignees(MAX_OFFERED));
        Stream<String> withKeys = keys.table().live().stream()
                .filter(key -> key.may(Role.REVIEWER) && isKnownToCaller(key))
                .filter(key -> merchantId == null || key.scope().covers(merchantId))
                .map(KeyTable.Key::name)
                .limit(MAX_OFFERED);
        // Those who sign in through a provider are known only by their alerts.
        Stream<String> without = holders.stream().filter(name -> name.startsWith(Caller.PERSON_PREFIX));
        List<String> able = sorted(Stream.concat(Stream.concat(withKeys, without), Stream.of(caller.name())));
        return new People(able, sorted(Stream.concat(able.stream(), holders.stream())));
    }

    /** An alert would lie unseen with somebody who cannot open it. Any name that is no key's may be a person's. */
    void requireAble(@Nullable String assignee, List<EventRow> alerts) {
        Optional<KeyTable.Key> key =
                Optional.ofNullable(assignee).flatMap(keys.table()::named).filter(this::isKnownToCaller);
        if (key.isPresent()
                && !alerts.stream().allMatch(alert -> key.get().scope().covers(alert.merchantId()))) {
            throw new InvalidInputException(
                    "assignee", "must be able to see these alerts, but is limited to other merchants");
        }
    }

    private boolean isKnownToCaller(KeyTable.Key key) {
        return !caller.scope().limited() || key.scope().merchants().stream().anyMatch(caller.scope()::covers);
    }

    private static List<String> sorted(Stream<String> names) {
        return names.distinct().sorted().toList();
    }
}
