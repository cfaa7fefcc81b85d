package dev.weir.job.support;

import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListEntry;
import dev.weir.model.log.Input;
import dev.weir.model.log.Logged;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a log. Times are in milliseconds from {@link #START}. */
public final class Timeline {
    public static final long START = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
    public static final long DAY = 86_400_000;

    private static final EventReader EVENTS = new EventReader(new NormalForms(new CardHasher("key")));

    private final List<Logged> inputs = new ArrayList<>();

    /** Fields come in pairs of name and value. */
    public static Event event(String type, String id, Object... fields) {
        Map<Object, Object> json = new HashMap<>(Map.of("type", type, "id", id));
        for (int i = 0; i < fields.length; i += 2) {
            json.put(fields[i], fields[i + 1]);
        }
        return EVENTS.read(Json.MAPPER.valueToTree(json), null);
    }

    public Timeline add(long at, Input input) {
        inputs.add(new Logged(START + at, 0, inputs.size(), input));
        return this;
    }

    public Timeline post(long at, Event event) {
        return add(at, Input.EventPosted.of(event));
    }

    public Timeline login(long at, String id, Object... fields) {
        return post(at, event("login", id, fields));
    }

    public Timeline fingerprint(long at, String deviceId, int score) {
        Fingerprint fingerprint = new Fingerprint(score, List.of(), "n" + inputs.size(), null, null);
        return add(at, new Input.FingerprintPosted(deviceId, fingerprint, null, null));
    }

    public Timeline policy(long at, Map<String, FeatureDefinition> features) {
        return add(at, new Input.PolicySubmitted("", features, null, "test", null));
    }

    public Timeline list(long at, String list, Field field, String value, Long from, Long until) {
        ListEntry entry = new ListEntry(field, value, instant(from), instant(until), null);
        return add(at, new Input.ListEntryWritten(list, entry, false, "test"));
    }

    public List<Logged> inputs() {
        return inputs.stream().sorted(Logged.ORDER).toList();
    }

    public static Instant instant(Long at) {
        return at == null ? null : Instant.ofEpochMilli(START + at);
    }
}
