package dev.weir.job.entity;

import dev.weir.job.device.DeviceJoin;
import dev.weir.job.feature.EntityMemory;
import dev.weir.job.feature.Features;
import dev.weir.job.list.EntityListings;
import dev.weir.job.message.Body;
import dev.weir.job.message.Message;
import dev.weir.job.message.Stop;
import dev.weir.job.order.Stage;
import dev.weir.job.state.KeyState;
import dev.weir.model.event.Field;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Keyed by entity, such as "userId:42". A key holds its list entries and its history; a user also has a profile, which
 * stays until it is replaced, and a device the fingerprint join. Since calls come in time order, the current value of
 * each is its value as of the event.
 */
public final class EntityStage implements Stage {
    private static final String PROFILE = "profile";

    private final Features features = new Features();

    @Override
    public void handle(List<Message> messages, KeyState state, Consumer<Message> out) {
        EntityMemory memory = null;
        for (Message message : messages) {
            if (message.body() instanceof Body.Visit visit) {
                memory = memory == null ? new EntityMemory(state) : memory;
                visit(message, visit, memory, state, out);
            } else {
                apply(message, ((Body.Arrived) message.body()).input(), state, out);
            }
        }
        if (memory != null) {
            memory.save(messages.get(0).timeMillis());
        }
    }

    @Override
    public void wake(String purpose, long timeMillis, KeyState state, Consumer<Message> out) {
        switch (purpose) {
            case DeviceJoin.CLOSE -> new DeviceJoin(state).close(timeMillis, out);
            case DeviceJoin.FORGET -> new DeviceJoin(state).forget(timeMillis);
            case EntityListings.NAME -> new EntityListings(state).expire(timeMillis);
            case EntityMemory.NAME -> {
                EntityMemory memory = new EntityMemory(state);
                memory.expire(timeMillis);
                memory.save(timeMillis);
            }
            default -> throw new IllegalStateException("a timer for " + purpose + " is from a later release of Weir");
        }
    }

    private void visit(Message message, Body.Visit visit, EntityMemory memory, KeyState state, Consumer<Message> out) {
        long historyMillis = visit.settings().historyMillis();
        if (visit.past()) {
            memory.recordPast(visit.row(), visit.features(), features, historyMillis);
            return;
        }
        long timeMillis = message.timeMillis();
        Field field = visit.field();
        String eventKey = visit.row().event().key().text();
        Map<String, Object> values = memory.record(visit.row(), visit.features(), features, historyMillis);
        List<ListKey> lists = field.isEntity() ? new EntityListings(state).matchesAt(timeMillis) : List.of();
        Map<String, Object> profile = field == Field.USER_ID ? profile(state) : Map.of();
        FingerprintMatch fingerprint =
                field == Field.DEVICE_ID ? new DeviceJoin(state).onEvent(eventKey, timeMillis, visit.settings()) : null;
        if (!values.isEmpty() || !lists.isEmpty() || !profile.isEmpty() || fingerprint != null) {
            out.accept(message.then(Stop.GATHERING, eventKey, new Body.Found(lists, values, profile, fingerprint)));
        }
    }

    private static void apply(Message message, Input input, KeyState state, Consumer<Message> out) {
        if (input instanceof Input.FingerprintPosted posted) {
            new DeviceJoin(state).onFingerprint(message, posted.fingerprint(), out);
        } else if (input instanceof Input.ListEntryWritten written) {
            new EntityListings(state).write(written, message.timeMillis());
        } else if (input instanceof Input.ListEntryDeleted deleted) {
            new EntityListings(state).delete(deleted.key(), message.timeMillis());
        } else if (input instanceof Input.ProfileWritten written) {
            if (written.profile().isEmpty()) {
                state.remove(PROFILE);
            } else {
                state.put(PROFILE, Json.bytes(written));
            }
        }
    }

    private static Map<String, Object> profile(KeyState state) {
        byte[] stored = state.get(PROFILE);
        return stored == null
                ? Map.of()
                : Json.read(stored, Input.ProfileWritten.class).profile();
    }
}
