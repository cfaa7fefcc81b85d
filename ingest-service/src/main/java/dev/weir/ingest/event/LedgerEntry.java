package dev.weir.ingest.event;

import dev.weir.index.recent.StoredDecision;
import org.jspecify.annotations.Nullable;

/** What the ledger has of the newest event with an id: its latest revision, or that it was imported, or neither. */
record LedgerEntry(@Nullable StoredDecision latest, boolean imported) {
    static final LedgerEntry NOTHING = new LedgerEntry(null, false);
}
