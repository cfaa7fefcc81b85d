package dev.weir.job.entity;

import dev.weir.job.state.Decoder;
import dev.weir.job.state.Encoder;
import dev.weir.job.state.KeyState;
import dev.weir.job.state.Part;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that an event first needs of one entity, as one value: the head of its history, its list entries and its side of
 * the join. A profile may be large, so the record says only whether there is one. An instance serves one call.
 */
final class EntityRecord {
    /** Format 1 kept the head of history alone under this name, so a release that knows no later one stops here. */
    private static final String NAME = "history";

    private static final String PROFILE = "profile";
    private static final String FORMAT_1_LISTS = "lists";
    private static final String FORMAT_1_DEVICE = "device";

    private final KeyState state;
    private final Part history;
    private final Part lists;
    private final Part device;
    private boolean hasProfile;
    private boolean changed;

    /** @param upgraded whether a key with no record may have its parts apart, as format 1 did */
    EntityRecord(KeyState state, boolean upgraded) {
        this.state = state;
        byte[] stored = state.get(NAME);
        Decoder in = stored == null ? null : new Decoder(stored);
        if (in != null && in.version() > 1) {
            hasProfile = in.flag();
            history = new Part(in.optionalBytes());
            lists = new Part(in.optionalBytes());
            device = new Part(in.optionalBytes());
            return;
        }
        history = new Part(stored);
        lists = new Part(upgraded ? take(FORMAT_1_LISTS) : null);
        device = new Part(upgraded ? take(FORMAT_1_DEVICE) : null);
        hasProfile = upgraded && state.get(PROFILE) != null;
        changed = !isEmpty();
    }

    Part history() {
        return history;
    }

    Part lists() {
        return lists;
    }

    Part device() {
        return device;
    }

    Map<String, Object> profile() {
        byte[] stored = hasProfile ? state.get(PROFILE) : null;
        return stored == null
                ? Map.of()
                : Json.read(stored, Input.ProfileWritten.class).profile();
    }

    void replaceProfile(Input.ProfileWritten written) {
        hasProfile = !written.profile().isEmpty();
        changed = true;
        if (hasProfile) {
            state.put(PROFILE, Json.bytes(written));
        } else {
            state.remove(PROFILE);
        }
    }

    void save() {
        if (!changed && !history.isChanged() && !lists.isChanged() && !device.isChanged()) {
            return;
        }
        if (isEmpty()) {
            state.remove(NAME);
            return;
        }
        Encoder out = new Encoder(history.size() + lists.size() + device.size()).flag(hasProfile);
        state.put(
                NAME,
                out.bytes(history.get()).bytes(lists.get()).bytes(device.get()).done());
    }

    private boolean isEmpty() {
        return !hasProfile && history.get() == null && lists.get() == null && device.get() == null;
    }

    private byte @Nullable [] take(String name) {
        byte[] value = state.get(name);
        if (value != null) {
            state.remove(name);
        }
        return value;
    }
}
