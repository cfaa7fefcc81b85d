package dev.weir.alert.reference.policy.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.Samples;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.json.Json;
import dev.weir.model.log.JobOutput;
import dev.weir.policy.Policy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RehearsalTest {
    private static final Policy LIVE = Samples.policy("""
            features:
              uses: {fn: count, by: cardId, within: 1h}
            rules:
              - {id: often, when: features.uses > 5, then: review}
            """);

    @Test
    void aRenamedFeatureKeepsItsValues() {
        Preview preview = rehearse("""
                features:
                  card_uses: {fn: count, by: cardId, within: 60m}
                  unread: {fn: count, by: ip, within: 1h}
                rules:
                  - {id: often, when: features.card_uses > 2, then: block}
                  - {id: trial, when: 'true', then: block, shadow: true}
                """);

        assertThat(preview.shifts())
                .containsExactly(
                        new Preview.Shift(Verdict.ALLOW, Verdict.BLOCK, 1),
                        new Preview.Shift(Verdict.REVIEW, Verdict.BLOCK, 1));
        assertThat(preview.rules()).isEqualTo(Map.of("often", 2, "trial", 3));
        assertThat(preview.notice()).isNull();
    }

    @Test
    void aFeatureWithAnotherWindowIsNotGuessed() {
        Preview preview = rehearse("""
                features:
                  uses: {fn: count, by: cardId, within: 24h}
                rules:
                  - {id: often, when: features.uses > 2, then: block}
                """);

        assertThat(List.of(preview.judged(), preview.unjudged(), preview.changed()))
                .containsExactly(0, 3, 0);
        assertThat(preview.notGathered()).isEqualTo(Map.of("uses", 3));
        assertThat(preview.notice())
                .startsWith("3 of 3 events were not judged: the draft or the live policy reads uses,");
    }

    @Test
    void anExprIsWorkedOutAnewFromWhatWasGathered() {
        Preview preview = rehearse("""
                features:
                  uses: {fn: count, by: cardId, within: 1h}
                  twice: {expr: features.uses * 2}
                rules:
                  - {id: often, when: features.twice > 5, then: review}
                """);
        assertThat(preview.unjudged()).isZero();
        assertThat(preview.shifts()).containsExactly(new Preview.Shift(Verdict.ALLOW, Verdict.REVIEW, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{fn: count, by: cardId, within: 1h, label: fraud}",
                "{fn: count, by: cardId, within: 1h, delay: 1h}",
                "{fn: count, by: entities.phone, within: 1h}",
                "{fn: listed, list: cards, field: cardId}"
            })
    void norIsAnotherKindOfFeatureEvenBehindAnExpr(String definition) {
        Preview preview = rehearse("""
                lists: [cards]
                features:
                  uses: %s
                  known: {expr: has(features.uses)}
                rules:
                  - {id: often, when: features.known, then: block}
                """.formatted(definition));
        assertThat(preview.notGathered()).isEqualTo(Map.of("uses", 3));
    }

    @Test
    void aDraftIsHeldAgainstTheLivePolicyAndNotAgainstPastVerdicts() {
        String blocking = "rules:\n  - {id: all, when: true, then: block}\n";
        Preview preview = rehearse(
                Samples.policy(blocking),
                blocking + "  - {id: new, when: true, then: block, shadow: true}",
                Verdict.ALLOW);
        assertThat(List.of(preview.judged(), preview.changed())).containsExactly(3, 0);
    }

    @Test
    void whatTheOtherPolicyStopsIsNotNewlyStopped() {
        String holding = "rules: [{id: all, when: true, then: review}]";
        assertThat(rehearse(LIVE, holding, Verdict.ALLOW).payments()).isEqualTo(new Preview.Payments(3, 0, 2));
        assertThat(rehearse(LIVE, holding, Verdict.REVIEW).payments()).isEqualTo(new Preview.Payments(3, 0, 0));
    }

    @Test
    void aNewFeatureLeavesTheVerdictUnknownUnlessItsRuleIsInShadow() {
        String draft =
                "{features: {n: {fn: count, by: ip, within: 1h}}, rules: [{id: r, when: features.n > 1, then: block}]}";
        assertThat(rehearse(draft).payments()).isEqualTo(new Preview.Payments(0, 3, 0));
        assertThat(rehearse(draft.replace("block", "block, shadow: true")).payments())
                .isEqualTo(new Preview.Payments(3, 0, 0));
    }

    private static Preview rehearse(String draft) {
        return rehearse(LIVE, draft, Verdict.ALLOW);
    }

    /** The events were decided under {@link #LIVE}, whichever policy is live now. */
    private static Preview rehearse(Policy now, String draft, Verdict floor) {
        Rehearsal rehearsal = new Rehearsal(now, Samples.policy(draft), false);
        for (long uses : List.of(1L, 3L, 6L)) {
            Event event = Samples.payment("'id': " + uses + ", 'amount': 1, 'currency': 'USD', 'cardId': 'c'");
            JobOutput.Facts facts = Samples.facts(event, 1, Map.of("uses", uses), FingerprintMatch.Status.MISSING);
            Decision decision = Json.read(Json.bytes(LIVE.decide(facts).decision()), Decision.class);
            rehearsal.add(new PastEvent(decision, List.of(decision.fingerprint()), LIVE.features(), floor, false));
        }
        return rehearsal.result();
    }
}
