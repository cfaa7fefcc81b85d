package dev.weir.model.merchant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.decision.Decision;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import java.util.List;
import org.junit.jupiter.api.Test;

class MerchantViewTest {
    private static final MerchantScope BOOKS = MerchantScope.of(List.of("books"));

    /** All that a merchant must not see says "hidden". */
    private static final byte[] DECISION = """
            {"type": "transaction", "id": "t", "time": "2027-01-04T00:00:00.000Z", "revision": 1, "verdict": "review",
             "score": 5, "policyVersion": 3, "merchantPolicyVersion": 2,
             "reasons": [
               {"rule": "r", "then": "review", "values": {"features.n": "hidden"}, "actions": ["request_3ds"]},
               {"rule": "broken", "values": {}, "error": "cannot add hidden"},
               {"rule": "r", "merchantId": "books", "values": {"features.n": 2}}],
             "shadow": [{"rule": "s", "values": {"profile.name": "hidden"}}],
             "skipped": [{"rule": "k", "missing": "hidden"}, {"rule": "k", "missing": "event.ip", "merchantId": "books"}],
             "fingerprint": {"status": "missing", "offsetMs": -90000, "maxRiskScore": 80},
             "lists": [{"list": "hidden", "field": "ip", "value": "192.0.2.1"},
                       {"list": "block", "field": "userId", "value": "u", "merchantId": "books"}],
             "features": {"n": "hidden"}, "merchantFeatures": {"n": 2}, "profile": {"name": "hidden"},
             "models": {"hidden": {"score": 0.5, "sha256": "a", "top": [], "absent": []}},
             "addedLater": "hidden",
             "event": {"type": "transaction", "id": "t", "merchantId": "books", "attributes": {}}}
            """.getBytes(UTF_8);

    @Test
    void aMerchantSeesWhichRulesFiredAndOnlyItsOwnValues() {
        byte[] json = MerchantView.of(DECISION, BOOKS);
        Decision seen = Json.read(json, Decision.class);

        assertThat(new String(json, UTF_8)).doesNotContain("hidden");
        assertThat(seen.reasons())
                .extracting(reason -> reason.ruleName() + " " + reason.values() + " " + reason.error())
                .containsExactly("r {} null", "broken {} " + MerchantView.HIDDEN_ERROR, "books/r {features.n=2} null");
        assertThat(seen.actions()).containsExactly("request_3ds");
        assertThat(seen.skipped()).extracting(Decision.Skipped::ruleName).containsExactly("books/k");
        assertThat(seen.lists()).extracting(ListKey::list).containsExactly("block");
        assertThat(seen.merchantFeatures()).containsOnlyKeys("n");
        assertThat(seen.fingerprint().maxRiskScore()).isEqualTo(80);
    }

    @Test
    void theInstallationSeesEverything() {
        assertThat(MerchantView.of(DECISION, MerchantScope.ALL)).isSameAs(DECISION);
    }

    @Test
    void aFilterNeverWidensAScope() {
        assertThat(BOOKS.covers(null)).isFalse();
        assertThat(BOOKS.narrowedTo(null)).isEqualTo(BOOKS);
        assertThat(BOOKS.narrowedTo("toys").covers("toys")).isFalse();
        assertThat(MerchantScope.ALL.narrowedTo("books")).isEqualTo(BOOKS);
        assertThat(BOOKS.includes(MerchantScope.ALL)).isFalse();
    }
}
