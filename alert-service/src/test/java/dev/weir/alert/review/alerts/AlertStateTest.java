package dev.weir.alert.review.alerts;

import static dev.weir.model.fingerprint.FingerprintMatch.Status.AWAITED;
import static dev.weir.model.fingerprint.FingerprintMatch.Status.MATCHED;
import static dev.weir.model.fingerprint.FingerprintMatch.Status.MISSING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.Samples;
import dev.weir.alert.review.AlertAction;
import dev.weir.alert.review.AlertStatus;
import dev.weir.alert.review.EventAt;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import dev.weir.policy.Policy;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AlertStateTest {
    private static final Policy POLICY = Samples.policy("""
            rules:
              - {id: waiting, when: 'fingerprint.status == "awaited"', score: 1}
              - {id: blind, when: 'fingerprint.status == "missing"', then: review}
            """);
    private static final List<Decision> ALLOW_REVIEW_ALLOW = Samples.revisions(
            POLICY,
            Samples.payment("'id': 1, 'amount': 1, 'currency': 'USD', 'deviceId': 'd'"),
            AWAITED,
            MISSING,
            MATCHED);
    private static final List<EventAt> ALERT = List.of(EventAt.of(ALLOW_REVIEW_ALLOW.get(0)));

    @Test
    void anEventIsAnAlertFromItsFirstFlagOnwards() {
        AlertState state = AlertState.NONE.after(ALLOW_REVIEW_ALLOW.get(0));
        assertThat(state.facets()).isEmpty();

        state = state.after(ALLOW_REVIEW_ALLOW.get(1)).after(ALLOW_REVIEW_ALLOW.get(2));
        assertThat(state.facets())
                .containsExactlyInAnyOrder(
                        Facet.ALL,
                        Facet.of(AlertStatus.OPEN),
                        Facet.of(Verdict.ALLOW),
                        Facet.assignee(null),
                        Facet.type("transaction"),
                        Facet.rule("blind"),
                        Facet.of(Field.DEVICE_ID, "d"));
    }

    @Test
    void decisionsAndActionsMayInterleaveInAnyWay() {
        List<AlertAction> actions = List.of(
                new AlertAction.Assigned(ALERT, "night-shift", "admin"),
                new AlertAction.Resolved(ALERT, AlertStatus.LEGITIMATE, "known customer", "analyst"),
                new AlertAction.Commented(ALERT, "charged back", "analyst"),
                new AlertAction.Resolved(ALERT, AlertStatus.FRAUD, null, "admin"));
        Set<AlertState> outcomes = new HashSet<>();
        Random random = new Random(1);
        for (int run = 0; run < 200; run++) {
            Iterator<Decision> decisions = ALLOW_REVIEW_ALLOW.iterator();
            Iterator<AlertAction> done = actions.iterator();
            AlertState state = AlertState.NONE;
            while (decisions.hasNext() || done.hasNext()) {
                boolean decide = decisions.hasNext() && (!done.hasNext() || random.nextBoolean());
                state = decide ? state.after(decisions.next()) : state.after(done.next(), Samples.TIME);
                state = Json.read(Json.bytes(state), AlertState.class);
            }
            outcomes.add(state);
        }
        assertThat(outcomes)
                .extracting(AlertState::work)
                .containsExactly(new AlertState.Work(AlertStatus.FRAUD, "night-shift", "admin", Samples.TIME, 2));
    }

    @Test
    void theFirstReleasesRecordsStillOpen() throws UnreadableRecordException {
        String record = """
                {"kind":"alert-resolved.v1","alerts":[{"type":"transaction","id":"1","time":"2027-01-04T09:30:00.000Z"}],
                 "status":"fraud","comment":"stolen","actor":"analyst"}""";
        assertThat(Wire.read(record.getBytes(UTF_8), AlertAction.class))
                .isEqualTo(new AlertAction.Resolved(ALERT, AlertStatus.FRAUD, "stolen", "analyst"));
    }
}
