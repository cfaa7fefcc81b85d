package dev.weir.job.stage.list;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import dev.weir.job.runtime.state.Part;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import java.util.ArrayList;
import java.util.List;

/**
 * The list entries for one entity. An entry is freed by its deletion or at its validUntil;
 * one without an end stays for ever.
 */
public final class EntityListings {
    public static final String EXPIRE = "lists";

    private final KeyState state;
    private final Part part;
    private final List<Listing> listings;

    public EntityListings(KeyState state, Part part) {
        this.state = state;
        this.part = part;
        byte[] stored = part.get();
        listings = stored == null ? new ArrayList<>() : new Decoder(stored).list(Listing::read);
    }

    public List<ListKey> matchesAt(long timeMillis) {
        if (listings.isEmpty()) {
            return List.of();
        }
        return listings.stream()
                .filter(listing -> listing.matchesAt(timeMillis))
                .map(Listing::key)
                .toList();
    }

    public void write(Input.ListEntryWritten written, long timeMillis) {
        change(timeMillis, () -> {
            listings.removeIf(listing -> listing.key().equals(written.key()));
            listings.add(Listing.of(written));
        });
    }

    public void delete(ListKey key, long timeMillis) {
        change(timeMillis, () -> listings.removeIf(listing -> listing.key().equals(key)));
    }

    public void expire(long timeMillis) {
        change(timeMillis, () -> {});
    }

    private void change(long timeMillis, Runnable edit) {
        long endedFirst = firstEnd();
        edit.run();
        listings.removeIf(listing -> listing.untilMillis() <= timeMillis);
        long endsFirst = firstEnd();
        if (endsFirst != endedFirst && endedFirst != Listing.NEVER) {
            state.cancelWake(EXPIRE, endedFirst);
        }
        if (endsFirst != endedFirst && endsFirst != Listing.NEVER) {
            state.wakeAt(EXPIRE, endsFirst);
        }
        if (listings.isEmpty()) {
            part.set(null);
        } else {
            Encoder out = new Encoder().number(listings.size());
            listings.forEach(listing -> listing.write(out));
            part.set(out.done());
        }
    }

    private long firstEnd() {
        return listings.stream().mapToLong(Listing::untilMillis).min().orElse(Listing.NEVER);
    }
}
