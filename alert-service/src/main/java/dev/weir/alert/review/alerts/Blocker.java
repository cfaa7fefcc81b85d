package dev.weir.alert.review.alerts;

import dev.weir.alert.reference.lists.Block;
import dev.weir.alert.reference.lists.ListChanges;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.startup.Installation;
import dev.weir.kit.auth.Caller;
import dev.weir.ledger.events.EventRow;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.Placeholders;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts what is behind a fraud on a list. An entry holds for one merchant alone if the caller is limited to merchants, if
 * it is of a user whose id is that merchant's own, or if only that merchant's policy reads the list.
 */
@Singleton
public final class Blocker {
    public static final String RESOLVED_AS_FRAUD = "Resolved as fraud";

    private final ListChanges lists;
    private final PolicyHistory policies;
    private final NormalForms forms;
    private final UserIds userIds;
    private final Caller caller;
    private final Clock clock;

    /** A value, and the merchant at which it was seen. */
    public record Sighting(
            Field field, String value, @Nullable String merchantId) {
        public static List<Sighting> in(EventRow event) {
            return event.fields().entrySet().stream()
                    // An earlier release's alerts may hold placeholders.
                    .filter(value -> !Placeholders.BUILT_IN.contains(value.getValue()))
                    .map(value -> new Sighting(value.getKey(), value.getValue(), event.merchantId()))
                    .toList();
        }
    }

    Blocker(
            ListChanges lists,
            PolicyHistory policies,
            NormalForms forms,
            Installation installation,
            Caller caller,
            Clock clock) {
        this.lists = lists;
        this.policies = policies;
        this.forms = forms;
        this.userIds = installation.userIds();
        this.caller = caller;
        this.clock = clock;
    }

    /**
     * Writes nothing, so that a block that cannot be made stops the action that it is part of. The action's comment is not
     * taken as the reason, because an entry can outlast the comment's expiry or erasure.
     */
    public List<ListEntry> entriesFor(List<EventRow> events, Resolution.Blocking blocking) {
        List<Sighting> values = events.stream()
                .flatMap(event -> Sighting.in(event).stream())
                .filter(value -> blocking.fields().contains(value.field()))
                .toList();
        return entriesOf(values, blocking.list(), blocking.until(), null, false);
    }

    /** With onlyThere, each entry holds for its merchant alone in any case. */
    public List<ListEntry> entriesOf(
            List<Sighting> values, String list, @Nullable Instant until, @Nullable String reason, boolean onlyThere) {
        // First, or the refusals below would tell which lists another merchant's policy reads.
        values.forEach(value -> caller.requireScope(value.merchantId()));
        if (until != null && !until.isAfter(clock.instant())) {
            throw new InvalidInputException("block.until", "must be in the future");
        }
        boolean readByInstallation = policies.liveLists().contains(list);
        if (!readByInstallation
                && !values.stream().map(Sighting::merchantId).distinct().allMatch(id -> reads(id, list))) {
            throw new InvalidInputException(
                    "block.list", "must be a list of the live policy, or it would block nothing");
        }
        boolean merchantsOwn = onlyThere || caller.scope().limited() || !readByInstallation;
        return values.stream()
                .map(value -> new ListEntry(
                        value.field(),
                        // An earlier release left card numbers of twelve digits as they came.
                        value.field().identity(forms.of(value.field(), value.value())),
                        null,
                        until,
                        reason,
                        holderOf(value, merchantsOwn)))
                .distinct()
                .sorted(Comparator.comparing(entry -> entry.keyIn(list), ListKey.ORDER))
                .toList();
    }

    /** The stock reason never takes the place of one that somebody wrote. */
    public List<Block> block(String list, List<ListEntry> entries, String stockReason) {
        return lists.block(list, entries, stockReason, caller.name());
    }

    private boolean reads(@Nullable String merchantId, String list) {
        return merchantId != null && policies.liveLists(merchantId).contains(list);
    }

    private @Nullable String holderOf(Sighting value, boolean merchantsOwn) {
        boolean hasNamesakes = userIds.needsMerchant(value.field());
        if (hasNamesakes && value.merchantId() == null) {
            throw new InvalidInputException(
                    "block.fields",
                    "must not include a user who has no merchant, as that would block the same id at every merchant");
        }
        return merchantsOwn || hasNamesakes ? value.merchantId() : null;
    }
}
