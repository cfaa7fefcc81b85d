package dev.weir.job.stage.list;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.SharedStore;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The entries that cover many values: CIDR ranges, BIN prefixes, countries and mail domains. */
public final class WideListings {
    public static final String STORE_PREFIX = "entry/";

    private static final List<Field> FIELDS = List.of(Field.COUNTRY, Field.EMAIL_DOMAIN, Field.BIN, Field.IP);

    private final SharedStore store;
    /** By merchant, and the installation's under null. */
    private final Map<@Nullable String, WideIndex> byOwner = new HashMap<>();

    private final NavigableSet<Listing> byEnd =
            new TreeSet<>(Comparator.comparingLong(Listing::untilMillis).thenComparing(Listing::key, ListKey.ORDER));

    public WideListings(SharedStore store) {
        this.store = store;
    }

    public void restore(byte[] stored) {
        index(Listing.read(new Decoder(stored)));
    }

    public void write(Input.ListEntryWritten written) {
        Listing listing = Listing.of(written);
        delete(listing.key());
        index(listing);
        store.put(nameOf(listing.key()), listing.write(new Encoder()).done());
    }

    public void delete(ListKey key) {
        WideIndex index = byOwner.get(key.merchantId());
        Listing removed = index == null ? null : index.remove(key);
        if (index == null || removed == null) {
            return;
        }
        if (index.isEmpty()) {
            byOwner.remove(key.merchantId());
        }
        byEnd.remove(removed);
        store.remove(nameOf(key));
    }

    public void expire(long timeMillis) {
        while (!byEnd.isEmpty() && byEnd.first().untilMillis() <= timeMillis) {
            delete(byEnd.first().key());
        }
    }

    /** The installation's entries, and those of the event's merchant. */
    public List<ListKey> matches(Event event, long timeMillis) {
        if (byOwner.isEmpty()) {
            return List.of();
        }
        List<ListKey> found = new ArrayList<>();
        for (Field field : FIELDS) {
            String value = field.of(event);
            if (value != null) {
                found.addAll(matches(field, value, event.merchantId(), timeMillis));
            }
        }
        return found;
    }

    /** The same for one value of one field. */
    public List<ListKey> matches(Field field, String value, @Nullable String merchantId, long timeMillis) {
        List<ListKey> found = new ArrayList<>();
        WideIndex installations = byOwner.get(null);
        if (installations != null) {
            installations.find(field, value, timeMillis, found);
        }
        WideIndex merchants = merchantId == null ? null : byOwner.get(merchantId);
        if (merchants != null) {
            merchants.find(field, value, timeMillis, found);
        }
        return found;
    }

    private void index(Listing listing) {
        byOwner.computeIfAbsent(listing.key().merchantId(), unused -> new WideIndex())
                .add(listing);
        if (listing.untilMillis() != Listing.NEVER) {
            byEnd.add(listing);
        }
    }

    private static String nameOf(ListKey key) {
        return STORE_PREFIX + Json.text(key);
    }
}
