package dev.weir.alert.console.web;

import dev.weir.alert.reference.lists.Block;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One line about what an action did, which may end in a link. */
public record Note(
        String text, @Nullable String href, @Nullable String link) {
    public static Note of(String text) {
        return new Note(text, null, null);
    }

    /** Says until when a value is listed, above all if that is not what was asked for. */
    public static Note of(String list, Block block) {
        ListEntry entry = block.entry();
        Instant until = entry.validUntil();
        String end = until == null ? "for ever" : "until " + Formats.shown(until);
        String subject = subject(entry.keyIn(list));
        return of(
                switch (block.effect()) {
                    case ADDED -> "%s is on the list %s %s.".formatted(subject, list, end);
                    case EXTENDED -> "%s was on the list %s already, and now stays %s.".formatted(subject, list, end);
                    case KEPT -> "%s was on the list %s already, %s. That entry is kept.".formatted(subject, list, end);
                });
    }

    /** Such as "Email ada@example.com", or "User 1001 at the merchant m_1". */
    public static String subject(ListKey key) {
        return Formats.label(key.field()) + " " + key.field().printable(key.value())
                + (key.merchantId() == null ? "" : " at the merchant " + key.merchantId());
    }

    public Note linking(String newHref, String newLink) {
        return new Note(text, newHref, newLink);
    }
}
