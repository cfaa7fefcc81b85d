package dev.weir.job.stage.admit;

import dev.weir.job.runtime.state.SharedStore;
import dev.weir.model.event.UserIds;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The policies in force: the installation's, and those of the merchants that have one. */
final class Policies {
    /** Followed by the merchant, if any. */
    static final String STORE_PREFIX = "policy/";

    private final SharedStore store;
    private final Map<String, LivePolicy> merchants = new HashMap<>();
    /** By merchant, and under null for all who have no policy. Each is made at its first event. */
    private final Map<@Nullable String, Questions> questions = new HashMap<>();

    private LivePolicy installation = LivePolicy.none();
    private UserIds userIds = UserIds.SHARED;

    Policies(SharedStore store) {
        this.store = store;
    }

    void restore(byte[] stored) {
        adopt(Json.read(stored, LivePolicy.Version.class));
    }

    void submit(Input.PolicySubmitted submitted) {
        String merchantId = submitted.merchantId();
        LivePolicy live = merchantId == null ? installation : merchants.getOrDefault(merchantId, LivePolicy.none());
        LivePolicy.Version next = live.next(submitted);
        if (next != null) {
            adopt(next);
            store.put(STORE_PREFIX + Objects.requireNonNullElse(merchantId, ""), Json.bytes(next));
        }
    }

    void use(UserIds changed) {
        userIds = changed;
        questions.clear();
    }

    Questions about(@Nullable String merchantId) {
        Questions known = questions.get(merchantId);
        if (known != null) {
            return known;
        }
        LivePolicy own = merchantId == null ? null : merchants.get(merchantId);
        return questions.computeIfAbsent(
                own == null ? null : merchantId, unused -> Questions.of(installation, own, userIds));
    }

    private void adopt(LivePolicy.Version version) {
        if (version.merchantId() == null) {
            installation = new LivePolicy(version);
            questions.clear();
        } else {
            merchants.put(version.merchantId(), new LivePolicy(version));
            questions.remove(version.merchantId());
        }
    }
}
