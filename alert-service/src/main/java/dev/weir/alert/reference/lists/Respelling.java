package dev.weir.alert.reference.lists;

import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Engine;
import dev.weir.model.log.Input;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves entries to the one spelling that their value now has, so that they match all that they did before. */
final class Respelling {
    private Respelling() {}

    /** The writes come before the removals, so that no event falls between the two. */
    static List<Input> of(ListKey target, @Nullable Listed there, List<Listed> outdated, Instant now) {
        List<Listed> all =
                Stream.concat(Stream.ofNullable(there), outdated.stream()).toList();
        List<Listed> live = all.stream().filter(entry -> !entry.hasExpired(now)).toList();
        List<Listed> kept = live.isEmpty() ? all.subList(0, 1) : live;
        List<Listed> byHand = kept.stream()
                .flatMap(entry -> Stream.ofNullable(entry.imported() ? entry.byHand(now) : entry))
                .toList();

        List<Input> changes = new ArrayList<>();
        if (!byHand.isEmpty()) {
            changes.add(written(target, byHand, false));
        }
        if (kept.stream().anyMatch(Listed::imported)) {
            changes.add(written(target, kept, true));
        }
        outdated.forEach(entry -> changes.add(new Input.ListEntryDeleted(entry.key(), Engine.ACTOR)));
        return changes;
    }

    private static Input written(ListKey target, List<Listed> entries, boolean imported) {
        ListEntry merged = entries.stream()
                .map(Listed::entry)
                .reduce(FeedEntries::spanning)
                .orElseThrow();
        return new Input.ListEntryWritten(
                target.list(),
                merged.withValue(target.value()),
                imported,
                entries.get(0).actor());
    }
}
