package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Geo;
import dev.weir.model.json.Json;
import dev.weir.model.log.JobOutput.Facts;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionsTest {
    private static Decision decide(String when) {
        return Given.payment(
                        "'amount': 0.10, 'userId': 'u', 'deviceId': 'd2', 'email': 'A@Example.com',"
                                + "'occurredAt': '2027-01-04T09:29:00Z', 'attributes': {'qty': 3, 'gift': true, 'sku id': 'x-1'}")
                .located(new Geo("DE", 3320L, null))
                .feature("n", 4L)
                .feature(
                        "recent",
                        List.of(
                                Map.of(
                                        "id",
                                        "2",
                                        "type",
                                        "login",
                                        "time",
                                        "2027-01-04T09:29:58.000Z",
                                        "deviceId",
                                        "d2"),
                                Map.of("id", "1", "type", "login", "time", "2027-01-03T09:00:00.000Z")))
                .profile("tier", "gold")
                .profile("ageDays", 12)
                .profile("USD", 5)
                .listed("watch")
                .fingerprint(80, "headless")
                .under(Given.blockingOn(when));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "event.amount * 3 == 0.3",
                "0.1 + 0.2 == 0.3 && 7 / 2 == 3.5 && 7 % 2 == 1 && 10.50 % 1 == .5",
                "999999999999999.99 - 999999999999999.98 == 0.01",
                "'🚨' != '' && 1 - -0.25 == 1.25 && -event.amount == -0.1 && 1e3 == 1000 && 2u == 2.0",
                "features.n == 4.0 && features.n > 3.5 && features.n in [1, 4.00]",
                "{'USD': 0.05, 'JPY': 8}[event.currency] < event.amount",
                "int(3.9) == 3 && double('1.5') == 1.5 && number('2') == 2 && string(event.amount) == '0.1'",
                "abs(-2) == 2 && min(1, 2) == 1 && max(1, 2) == 2",
                "event.attributes.qty * event.amount == 0.3 && event.attributes.gift",
                "event.attributes['sku id'].startsWith('x') && 'qty' in event.attributes",
                "profile.ageDays < 30 && profile.tier == 'gold' && profile.tier != 5 && size(profile) == 3",
                "profile.ageDays == 12.0 && profile.ageDays in [12] && profile[event.currency] == 5",
                "profile.exists(k, k == 'tier') && profile.tier + '!' == 'gold!' && profile.tier > 'a'",
                "event.time == timestamp('2027-01-04T09:30:00.125Z')",
                "event.time.getHours() == 9 && event.time.getHours('Asia/Shanghai') + 0.5 == 17.5",
                "event.time - event.occurredAt > duration('1m') && (event.time - event.occurredAt).getSeconds() == 60",
                "event.geo.country == 'DE' && event.geo.asn == 3320 && has(event.geo) && !has(event.geo.anonymous)",
                "fingerprint.geo.country != event.geo.country && fingerprint.geo.anonymous",
                "'headless' in fingerprint.flags && fingerprint.flags.size() == 1 && fingerprint.offsetMs == -1200",
                "fingerprint.status == 'matched' && fingerprint.riskScore >= 80 && lists.watch",
                "features.recent[0].deviceId == event.deviceId && size(features.recent) == 2",
                "features.recent.exists(l, l.deviceId == event.deviceId)",
                "features.recent.exists_one(l, event.time - l.time < duration('5s'))",
                "features.recent.filter(l, has(l.deviceId)).map(l, l.id) == ['2']",
                "features.recent.all(event, event.type == 'login')",
                "features.recent.exists(a, features.recent.exists(b, a.id != b.id))",
                "!has(features.recent[5].deviceId) && !has(features.recent[1].deviceId) && !has(profile.x)",
                "event.email.matches('^a@.*[.]com$') && matches(event.emailDomain, 'amp') && size(event.email) == 13",
                "'AB'.lowerAscii() == 'ab' && event.email.contains('@') && [1] + [2] == [1, 2]",
                "true || event.ip == '192.0.2.1'",
                "features.avg > 1 || true",
                "(has(features.avg) ? features.avg : 7) == 7"
            })
    void fires(String when) {
        Decision decision = decide(when);
        assertThat(decision.skipped()).isEmpty();
        assertThat(decision.reasons()).extracting(Decision.Reason::error).containsExactly((String) null);
        assertThat(decision.verdict()).isEqualTo(Verdict.BLOCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"features.avg > 1 && false", "false && features.avg > 1", "has(event.ip)", "7 / 2 == 3"})
    void isQuietlyFalse(String when) {
        Decision decision = decide(when);
        assertThat(decision.skipped()).isEmpty();
        assertThat(decision.reasons()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            event.amount > 3 * features.avg                       ; features.avg
            event.country != profile.country                      ; event.country
            !(profile.country == 'DE')                            ; profile.country
            false || event.attributes.staff                       ; event.attributes.staff
            (event.ip == '192.0.2.1' || true) && features.avg > 1 ; features.avg
            1 in [features.avg]                                   ; features.avg
            event.geo.anonymous ? true : true                     ; event.geo.anonymous
            features.recent[2].id == 'x'                          ; features.recent[2]
            features.recent[1].deviceId == 'x'                    ; features.recent[1].deviceId
            features.recent.all(l, l.deviceId == 'd2')            ; features.recent[].deviceId
            size(features.recent.filter(l, l.ip != 'x')) > 0      ; features.recent[].ip
            event.amount > {'EUR': 500}[event.currency]           ; {…}[event.currency]
            profile.born.getHours() == 1                          ; profile.born
            event.bin.matches('^4')                               ; event.bin
            """)
    void isSkippedForWantOf(String when, String missing) {
        Decision decision = decide(when);
        assertThat(decision.reasons()).isEmpty();
        assertThat(decision.skipped()).containsExactly(new Decision.Skipped("r", missing));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            event.amount / (features.n - 4) > 1 ; division by zero
            1 % 0 == 0                          ; division by zero
            profile.tier > 5                    ; wrong type
            profile.tier * 2 > 5                ; wrong type
            profile.ageDays && true             ; wrong type
            profile.ageDays.startsWith('1')     ; wrong type
            profile.ageDays                     ; neither true nor false
            number(profile.tier) > 1            ; not a number
            timestamp(profile.tier) < event.time ; format
            features.recent[0.5].id == 'x'      ; not a whole number
            1e150 * 1e150 > 1                   ; out of range
            """)
    void failsToReview(String when, String why) {
        Decision decision = decide(when);
        assertThat(decision.verdict()).isEqualTo(Verdict.REVIEW);
        assertThat(decision.reasons().get(0).error()).contains(why).doesNotContain("gold");
    }

    @Test
    void hasNeverSkipsEvenWithoutTheFeature() {
        Decision decision = Given.payment("").under(Given.blockingOn("!has(features.recent[0].ip)"));
        assertThat(decision.verdict()).isEqualTo(Verdict.BLOCK);
    }

    @Test
    void aLoopOverAnAbsentFeatureIsSkipped() {
        Decision decision = Given.payment("").under(Given.blockingOn("!features.recent.exists(l, l.id == '1')"));
        assertThat(decision.skipped()).containsExactly(new Decision.Skipped("r", "features.recent"));
    }

    @Test
    void aReasonShowsTheValuesThatItsRuleRead() {
        Decision decision = decide("event.amount < 1 && lists.watch && !has(event.ip) && event.time.getHours() == 9");
        assertThat(Json.text(decision.reasons().get(0).values()))
                .isEqualTo("{\"event.amount\":0.1,\"lists.watch\":true,\"event.time\":\"2027-01-04T09:30:00.125Z\"}");
    }

    @Test
    void arithmeticOnMoneyAgreesWithWholeCents() {
        Random random = new Random(7);
        Policy policy = Given.policy(Given.blockingOn("(event.amount * features.n + 0.01) * 100 == profile.cents"));
        for (int i = 0; i < 2_000; i++) {
            long cents = random.nextLong(1_000_000_000_000_000L);
            int count = random.nextInt(1_000);
            Facts facts = Given.payment("'amount': " + BigDecimal.valueOf(cents, 2))
                    .feature("n", count)
                    .profile("cents", cents * count + 1)
                    .facts();
            assertThat(policy.decide(facts).decision().verdict())
                    .as("%d × %d", cents, count)
                    .isEqualTo(Verdict.BLOCK);
        }
    }
}
