package dev.weir.alert.reference.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Wire;
import dev.weir.policy.PolicyId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PolicyLogTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @AutoClose
    private final FakeReferenceTopic topic = new FakeReferenceTopic();

    private final PolicyLog log = topic.log();

    @Test
    void onlyAPolicyThatWonItsRaceIsAVersion() {
        JoinSettings settings = new JoinSettings(1, 2, Duration.ofDays(3).toMillis());
        topic.append(Wire.write(new Input.SettingsChanged(JoinSettings.INITIAL)));
        submit("first", 0L);
        submit("lost", 0L);
        topic.append(Wire.write(Input.Tick.PLAIN));
        topic.append(Wire.write(
                new Input.ListEntryWritten("a", new ListEntry(Field.IP, "::1", null, null, null), true, "a")));
        topic.append("{\"kind\":\"policy.v1\"}".getBytes(UTF_8));
        topic.append(null);
        topic.append("{ \"text\": \"second\", \"features\": {}, \"actor\": \"a\", \"kind\": \"policy.v1\" }"
                .getBytes(UTF_8));
        topic.append(Wire.write(new Input.SettingsChanged(settings)));

        assertThat(log.awaitRead(topic.size(), PATIENCE)).isTrue();
        assertThat(List.of(text(1), text(2))).containsExactly("first", "second");
        assertThat(log.live(null).map(PolicyVersion::version)).contains(2L);
        assertThat(log.settings()).contains(settings);
        assertThat(log.find(PolicyId.ofInstallation(3), Duration.ZERO)).isEmpty();
    }

    @Test
    void itGoesBackForATextThatItNoLongerHoldsAndThenGoesOn() {
        int versions = 3 * PolicyLog.TEXTS_KEPT;
        for (long live = 0; live < versions; live++) {
            submit("text " + (live + 1), live);
            submit("lost", live);
        }
        assertThat(log.awaitRead(topic.size(), PATIENCE)).isTrue();

        for (int version = 1; version <= versions; version++) {
            assertThat(text(version)).isEqualTo("text " + version);
        }
        submit("newest", null);
        assertThat(text(versions + 1)).isEqualTo("newest");
    }

    @Test
    void eachMerchantCountsItsOwnVersions() {
        submit("installation", 0L);
        for (String text : List.of("first", "lost")) {
            topic.append(Wire.write(new Input.PolicySubmitted(text, Map.of(), 0L, "analyst", null, "shop")));
        }
        submit("installation again", 1L);
        assertThat(log.awaitRead(topic.size(), PATIENCE)).isTrue();

        assertThat(log.live())
                .extracting(live -> live.id() + ": " + live.text())
                .containsExactly("version 2: installation again", "version 1 of merchant shop: first");
    }

    private String text(long version) {
        return log.find(PolicyId.ofInstallation(version), PATIENCE)
                .orElseThrow()
                .text();
    }

    private void submit(String text, Long ifVersion) {
        topic.append(Wire.write(new Input.PolicySubmitted(text, Map.of(), ifVersion, "analyst", null)));
    }
}
