package dev.weir.job.stage.entity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.message.StageName;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.job.support.CountingState;
import dev.weir.job.support.Timeline;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.feature.FeatureDefinition.Fn;
import dev.weir.model.log.JoinSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EntityStageTest {
    private static final Map<String, FeatureDefinition> LOGINS = Map.of(
            "logins",
            new FeatureDefinition(Fn.COUNT, null, List.of(Field.DEVICE_ID), null, null, Timeline.DAY, 0, true));

    private final CountingState state = new CountingState();
    private final EntityStage stage = new EntityStage();
    private final List<Message> out = new ArrayList<>();

    private void logIn(long time) {
        Row row = Row.of(time, Timeline.event("login", "e" + time, "deviceId", "d"));
        Body visit = new Body.Visit(Field.DEVICE_ID, row, false, LOGINS, JoinSettings.INITIAL);
        stage.handle(List.of(new Message(StageName.ENTITY, "deviceId:d", time, 0, 0, 0, visit)), state, out::add);
    }

    @Test
    void anEventAtAQuietKeyCostsOneReadAndOneWrite() {
        logIn(0);
        logIn(60_000);
        logIn(120_000);

        assertThat(state.takeAccesses()).isEqualTo(3 * 2);
        assertThat(out)
                .extracting(found -> ((Body.Found) found.body()).features().get("logins"))
                .containsExactly(1L, 2L, 3L);
    }

    @Test
    void aDevicesNextEventFreesItsClosedIntervals() {
        for (int time = 0; time < 20; time++) {
            logIn(time);
        }
        int whileOpen = state.entries();

        logIn(60_000);

        assertThat(state.entries()).isEqualTo(whileOpen - 19);
    }
}
