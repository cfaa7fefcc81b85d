package dev.weir.job.stage.entity;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import dev.weir.job.runtime.state.Part;
import dev.weir.job.stage.entity.device.DeviceJoin;
import dev.weir.job.stage.entity.feature.EntityMemory;
import dev.weir.job.stage.list.EntityListings;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import java.util.Map;

/**
 * All that an event first needs of one entity, as one value: the head of its history, its list entries and its side of
 * the join. A profile may be large, so the record says only whether there is one. An instance serves one call.
 */
final class EntityRecord {
    private static final String NAME = "entity";

    private static final String PROFILE = "profile";

    private final KeyState state;
    private final Part history;
    private final Part lists;
    private final Part device;
    private boolean hasProfile;
    private boolean changed;

    EntityRecord(KeyState state) {
        this.state = state;
        byte[] stored = state.get(NAME);
        Decoder in = stored == null ? null : new Decoder(stored);
        hasProfile = in != null && in.flag();
        history = new Part(in == null ? null : in.optionalBytes());
        lists = new Part(in == null ? null : in.optionalBytes());
        device = new Part(in == null ? null : in.optionalBytes());
    }

    EntityMemory memory() {
        return new EntityMemory(state, history);
    }

    EntityListings listings() {
        return new EntityListings(state, lists);
    }

    DeviceJoin join() {
        return new DeviceJoin(state, device);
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
}
