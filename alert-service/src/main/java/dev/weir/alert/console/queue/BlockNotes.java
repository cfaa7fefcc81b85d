package dev.weir.alert.console.queue;

import dev.weir.alert.console.web.Formats;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Note;
import dev.weir.alert.reference.lists.Block;
import dev.weir.alert.review.lookup.EntityProfile;
import dev.weir.alert.review.lookup.EntityQueries;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Tells what was blocked until when, and what had got through before. */
@Singleton
final class BlockNotes {
    private static final int MAX_TOLD_SINGLY = 6;

    private final EntityQueries entities;

    BlockNotes(EntityQueries entities) {
        this.entities = entities;
    }

    List<Note> of(String list, List<Block> blocks) {
        List<Note> notes = new ArrayList<>();
        blocks.stream().limit(MAX_TOLD_SINGLY).forEach(block -> notes.add(of(list, block)));
        if (blocks.size() > MAX_TOLD_SINGLY) {
            long kept = blocks.stream()
                    .filter(block -> block.effect() == Block.Effect.KEPT)
                    .count();
            String all = "In all, %s are on the list %s. Entries that lasted as long already, and are kept: %d.";
            notes.add(Note.of(all.formatted(Formats.counted("value", blocks.size()), list, kept))
                    .linking(Links.list(list), "Open the list"));
        }
        return notes;
    }

    private Note of(String list, Block block) {
        ListEntry entry = block.entry();
        if (entry.keyIn(list).coversMany()) {
            return Note.of(list, block).linking(Links.list(list), "Open the list");
        }
        EntityProfile profile = entities.profile(entry.field(), entry.value(), entry.merchantId());
        long payments = profile.allowed().count();
        String allowed = payments == 0
                ? profile.partial() == null ? "No payment was allowed" : "Its payments are still being read from Kafka"
                : "Already allowed: %s%s, %s"
                        .formatted(
                                profile.partial() == null ? "" : "at least ",
                                Formats.counted("payment", payments),
                                Formats.total(profile.allowed()));
        // The entry covers a mailbox's aliases, and the look-up does not.
        String caveat = entry.field().equals(Field.EMAIL) ? ", under this spelling" : "";
        return Note.of(list, block).linking(Links.entity(entry.field(), entry.value()), allowed + caveat);
    }
}
