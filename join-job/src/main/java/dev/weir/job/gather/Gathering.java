package dev.weir.job.gather;

import static java.util.Objects.requireNonNull;

import dev.weir.job.message.Body;
import dev.weir.job.message.Message;
import dev.weir.job.order.Stage;
import dev.weir.job.state.KeyState;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.fingerprint.FingerprintMatch.Status;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.JobOutput.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Keyed by type and id. All parts of an event have the event's time, so they arrive here in one call and make revision
 * 1. If the event has a device, its facts are kept for later revisions until the device says that the interval closed.
 */
final class Gathering implements Stage {
    private static final String OPEN = "facts";

    @Override
    public void handle(List<Message> messages, KeyState state, Consumer<Message> out) {
        for (Message message : messages) {
            if (message.body() instanceof Body.Admitted admitted) {
                Facts facts = firstRevision(admitted, message.timeMillis(), messages);
                if (admitted.event().deviceId() != null) {
                    state.put(OPEN, Json.bytes(facts));
                }
                emit(message, facts, out);
            } else if (message.body() instanceof Body.Rematched rematched) {
                Facts facts = revised(open(state), rematched.fingerprint());
                state.put(OPEN, Json.bytes(facts));
                emit(message, facts, out);
            } else if (message.body() instanceof Body.Closed closed) {
                if (closed.empty()) {
                    Facts facts = open(state);
                    emit(message, revised(facts, facts.fingerprints().get(0).withStatus(Status.MISSING)), out);
                }
                state.remove(OPEN);
            }
        }
    }

    private static Facts firstRevision(Body.Admitted admitted, long timeMillis, List<Message> parts) {
        List<ListKey> lists = new ArrayList<>(admitted.lists());
        Map<String, Object> features = new TreeMap<>();
        Map<String, Object> profile = Map.of();
        FingerprintMatch fingerprint = FingerprintMatch.none(Status.MISSING);
        for (Message part : parts) {
            if (part.body() instanceof Body.Found found) {
                lists.addAll(found.lists());
                features.putAll(found.features());
                profile = found.profile().isEmpty() ? profile : found.profile();
                fingerprint = found.fingerprint() == null ? fingerprint : found.fingerprint();
            }
        }
        lists.sort(ListKey.ORDER);
        return new Facts(
                admitted.event(),
                admitted.contentHash(),
                timeMillis,
                admitted.policyVersion(),
                List.of(fingerprint),
                lists,
                features,
                profile);
    }

    private static Facts revised(Facts facts, FingerprintMatch fingerprint) {
        List<FingerprintMatch> fingerprints = new ArrayList<>(facts.fingerprints());
        fingerprints.add(fingerprint);
        return new Facts(
                facts.event(),
                facts.contentHash(),
                facts.timeMillis(),
                facts.policyVersion(),
                fingerprints,
                facts.lists(),
                facts.features(),
                facts.profile());
    }

    private static Facts open(KeyState state) {
        return Json.read(requireNonNull(state.get(OPEN), "no open interval"), Facts.class);
    }

    private static void emit(Message cause, Facts facts, Consumer<Message> out) {
        out.accept(Message.result(cause.key(), cause.timeMillis(), facts));
    }
}
