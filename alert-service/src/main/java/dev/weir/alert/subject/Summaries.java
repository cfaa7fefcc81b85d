package dev.weir.alert.subject;

import dev.weir.ledger.erasure.ErasureRecord;

/** What an erasure took, in words. */
public final class Summaries {
    private Summaries() {}

    public static String of(ErasureRecord.Counts counts) {
        return "%s, %s, %s and %s%s"
                .formatted(
                        counted(counts.events(), "event"),
                        counted(counts.comments(), "comment"),
                        counted(counts.profiles(), "profile"),
                        entries(counts.listEntries()),
                        counts.listEntriesKept() == 0 ? "" : "; " + entries(counts.listEntriesKept()) + " kept");
    }

    static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static String entries(int count) {
        return count + (count == 1 ? " list entry" : " list entries");
    }
}
