package dev.weir.model.log;

import static java.util.Objects.requireNonNull;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The first engine logged card numbers of twelve digits as they came. Whoever computes facts hashes those as it reads
 * them, so that such a card keeps its past and its list entries.
 */
public final class ClearCards implements Serializable {
    private static final long serialVersionUID = 1L;

    public static final String KEY_VARIABLE = "WEIR_CARD_HASH_KEY";

    private final @Nullable String key;

    /** A log without such numbers needs no key. */
    public ClearCards(@Nullable String key) {
        this.key = key;
    }

    /** Throws an {@link IllegalStateException} if it needs the key and has none, as the facts would be wrong. */
    public Input hashedIn(Input input) {
        if (input instanceof Input.EventPosted posted && isClear(posted.event().cardId())) {
            return new Input.EventPosted(hashedIn(posted.event()), posted.contentHash(), posted.found());
        }
        if (input instanceof Input.PastEventImported past
                && isClear(past.event().cardId())) {
            return new Input.PastEventImported(hashedIn(past.event()), past.time(), past.found(), past.label());
        }
        if (input instanceof Input.ListEntryWritten written && isClear(written.key())) {
            ListEntry entry = written.entry().withValue(hash(written.entry().value()));
            return new Input.ListEntryWritten(written.list(), entry, written.imported(), written.actor());
        }
        if (input instanceof Input.ListEntryDeleted deleted && isClear(deleted.key())) {
            // Weir removes such an entry only after it has written the hashed one, which must stay.
            ListKey clear = deleted.key();
            return deleted.actor().equals(Engine.ACTOR)
                    ? Input.Tick.PLAIN
                    : new Input.ListEntryDeleted(clear.withValue(hash(clear.value())), deleted.actor());
        }
        return input;
    }

    private Event hashedIn(Event event) {
        return event.withCardId(hash(requireNonNull(event.cardId())));
    }

    private String hash(String number) {
        if (key == null || key.isBlank()) {
            throw new IllegalStateException("the log holds a card number of 12 digits that an earlier release left"
                    + " unhashed: set " + KEY_VARIABLE + " to the installation's key, and start again");
        }
        return new CardHasher(key.strip()).protect(number);
    }

    private static boolean isClear(ListKey entry) {
        return entry.field().equals(Field.CARD_ID) && isClear(entry.value());
    }

    private static boolean isClear(@Nullable String cardId) {
        return cardId != null && CardHasher.isShortNumber(cardId);
    }
}
