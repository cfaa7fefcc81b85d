package dev.weir.backtest.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.backtest.policy.Trial;
import dev.weir.model.event.Event;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.MalformedInputException;
import dev.weir.model.log.Input;
import dev.weir.model.log.Spans;
import dev.weir.policy.DefaultPolicy;
import dev.weir.policy.Policy;
import dev.weir.policy.model.ModelSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimelineFileTest {
    private static final Policy POLICY =
            Policy.parse(DefaultPolicy.text(), Spans.of(Duration.ofDays(31)), ModelSource.NONE);

    @TempDir
    Path folder;

    private List<PolicyCase> read(String steps) throws IOException {
        String yaml = "defaults: {amount: 1, currency: EUR}\ncases:\n- name: a\n  steps: [" + steps + "]";
        return TimelineFile.read(
                Files.writeString(folder.resolve("cases.yaml"), yaml), Trial.ofInstallation(POLICY), UserIds.SHARED);
    }

    @Test
    void stepsFollowOneAnother() throws IOException {
        PolicyCase timeline = read("""
                {transaction: {}, expect: allow}, {transaction: {}}, {after: 5ms, repeat: 2, every: 1m, transaction: {}},
                    {at: 1h, transaction: {}}""").get(0);
        assertThat(timeline.inputs())
                .extracting(
                        sent -> Duration.between(timeline.start(), sent.time()).toMillis())
                .containsExactly(0L, 1_000L, 1_005L, 61_005L, 3_600_000L);
    }

    @Test
    void valuesKeepTheirSpelling() throws IOException {
        String step =
                "{expect: allow, transaction: {country: NO, userId: 007, attributes: {a: 5, b: '5', c: True, d: 05}}}";
        Event event = ((Input.EventPosted) read(step).get(0).inputs().get(0).input()).event();
        assertThat(event.country()).isEqualTo("NO");
        assertThat(event.userId()).isEqualTo("007");
        assertThat(event.attributes()).isEqualTo(Map.of("a", new BigDecimal(5), "b", "5", "c", true, "d", "05"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {transaction: {}}                                           | tests nothing
            {transaction: {usrId: a}, expect: allow}                    | did you mean userId?
            {transaction: {amount: -1}, expect: allow}                  | amount must not be negative
            {event: {userId: a}, expect: allow}                         | type is required
            {transaction: {}, expect: alow}                             | did you mean allow?
            {transaction: {}, expect: {}}                               | is required
            {transaction: {}, expect: {rules: [bloked]}}                | did you mean blocked?
            {transaction: {}, expect: {features: {user_avg_3d: 1}}}     | did you mean user_avg_30d?
            {transaction: {}, expect: {features: {user_avg_30d: x}}}    | must be a decimal number
            {fingerprint: {deviceId: d}, expect: allow}                 | only for a transaction or an event
            {fingerprint: {riskScore: 5}}                               | deviceId is required
            {list: {list: block, field: ip, value: nope}}               | must be an IP address
            {transaction: {}, event: {type: login}}                     | a step of its own
            {at: 5s, transaction: {}}, {at: 4s, transaction: {}}        | must not be before
            {at: 5, transaction: {}}                                    | a whole number and a unit
            {every: 5s, transaction: {}}                                | needs repeat
            {repeat: 9999, every: 999999d, transaction: {}}             | may last at most
            {transaction: {geo: {latitude: 91}}, expect: allow}         | from -90 to 90
            {transaction: {label: fraud}, expect: allow}                | only for an outcome
            {transaction: {}, expect: {label: frod}}                    | did you mean fraud?
            {transaction: {}, expect: {models: {risk: 1}}}              | not a key of the policy's models
            {transaction: {}, expect: {features: {user_avg_30d: {}}}}   | min or max is required
            {resolve: {id: a, status: fraud}}                           | an event in a step above
            {transaction: {id: a}}, {label: {id: a, as: open}}          | as cannot be "open"
            {transaction: {id: a}}, {transaction: {id: a, amount: 2}}   | other content
            """)
    void refuses(String steps, String message) {
        assertThatThrownBy(() -> read(steps))
                .isInstanceOf(MalformedInputException.class)
                .hasMessageContainingAll("cases.yaml:4: ", message);
    }
}
