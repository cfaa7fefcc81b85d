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

    /** The entry that an import writes. Empty if the hand-written one already matches whenever the feed's would. */
    static Optional<ListEntry> toWrite(ListEntry fed, @Nullable Listed before, Instant now) {
        Listed byHand = before == null ? null : before.byHand(now);
        if (before == null || byHand == null) {
            return Optional.of(fed);
        }
        Instant from = byHand.validFrom();
        Instant until = byHand.validUntil();
        if (fed.validUntil() == null || fed.validUntil().isAfter(now)) {
            from = wider(from, fed.validFrom(), BinaryOperator.minBy(Comparator.naturalOrder()));
            until = wider(until, fed.validUntil(), BinaryOperator.maxBy(Comparator.naturalOrder()));
        }
        boolean addsNothing = Objects.equals(until, byHand.validUntil())
                && (byHand.hasBegun(now) || Objects.equals(from, byHand.validFrom()));
        return addsNothing && !before.imported()
                ? Optional.empty()
                : Optional.of(new ListEntry(fed.field(), fed.value(), from, until, fed.reason()));
    }

    /** Takes an imported entry off its list, and puts back what it had taken the place of. */
    static Input withdrawal(Listed imported, String actor, Instant now) {
        Listed byHand = imported.byHand(now);
        return byHand == null
                ? new Input.ListEntryDeleted(imported.key(), actor)
                : new Input.ListEntryWritten(byHand.list(), byHand.entry(), false, byHand.actor());
    }

    /** Null is an open end. */
    private static @Nullable Instant wider(
            @Nullable Instant one, @Nullable Instant other, BinaryOperator<Instant> pick) {
        return one == null || other == null ? null : pick.apply(one, other);
    }
}
