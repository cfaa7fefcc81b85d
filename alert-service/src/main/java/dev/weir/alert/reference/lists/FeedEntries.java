package dev.weir.alert.reference.lists;

import dev.weir.model.list.ListEntry;
import dev.weir.model.log.Input;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** A list holds one entry for a value, so where a feed and an analyst both name it, that entry must serve both. */
final class FeedEntries {
    private FeedEntries() {}

    /**
     * The entry that an import writes. Empty if the hand-written one already matches whenever the feed's would. A feed that
     * gives no reason erases none.
     */
    static Optional<ListEntry> toWrite(ListEntry offered, @Nullable Listed before, Instant now) {
        ListEntry fed = offered.reason() == null && before != null && !before.hasExpired(now)
                ? offered.withReason(before.reason())
                : offered;
        Listed byHand = before == null ? null : before.byHand(now);
        if (before == null || byHand == null) {
            return Optional.of(fed);
        }
        ListEntry wanted = fed.validUntil() == null || fed.validUntil().isAfter(now)
                ? spanning(fed, byHand.entry())
                : fed.during(byHand.validFrom(), byHand.validUntil());
        boolean addsNothing = Objects.equals(wanted.validUntil(), byHand.validUntil())
                && (byHand.hasBegun(now) || Objects.equals(wanted.validFrom(), byHand.validFrom()));
        return addsNothing && !before.imported() ? Optional.empty() : Optional.of(wanted);
    }

    /** Takes an imported entry off its list, and puts back what it had taken the place of. */
    static Input withdrawal(Listed imported, String actor, Instant now) {
        Listed byHand = imported.byHand(now);
        return byHand == null
                ? new Input.ListEntryDeleted(imported.key(), actor)
                : new Input.ListEntryWritten(byHand.list(), byHand.entry(), false, byHand.actor());
    }

    /** From the earlier start to the later end, with the first one's reason. */
    static ListEntry spanning(ListEntry one, ListEntry other) {
        return one.during(
                wider(one.validFrom(), other.validFrom(), BinaryOperator.minBy(Comparator.naturalOrder())),
                wider(one.validUntil(), other.validUntil(), BinaryOperator.maxBy(Comparator.naturalOrder())));
    }

    /** Null is an open end. */
    private static @Nullable Instant wider(
            @Nullable Instant one, @Nullable Instant other, BinaryOperator<Instant> pick) {
        return one == null || other == null ? null : pick.apply(one, other);
    }
}
