package dev.weir.job.stage.entity.feature;

import static dev.weir.job.support.Timeline.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.stage.entity.history.Row;
import dev.weir.job.support.CountingState;
import dev.weir.job.support.Timeline;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.feature.FeatureDefinition.Fn;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Costs in state accesses, for one merchant with a payment every millisecond. */
class FeatureCostTest {
    private static final int LONG_HISTORY = 10_000;

    private final Features features = new Features();

    private static Map<String, FeatureDefinition> feature(Fn fn, long withinMillis) {
        String field = switch (fn) {
            case DISTINCT -> "cardId";
            case SUM, AVG, MAX -> "amount";
            default -> null;
        };
        return Map.of(
                "f",
                new FeatureDefinition(
                        fn,
                        null,
                        List.of(Field.MERCHANT_ID),
                        field,
                        null,
                        withinMillis,
                        fn == Fn.LAST ? 10 : 0,
                        false));
    }

    private static Row payment(long time) {
        return Row.of(
                time,
                Timeline.event(
                        "transaction",
                        "t" + time,
                        "amount",
                        1_000_000 - time,
                        "currency",
                        "USD",
                        "cardId",
                        "c" + time));
    }

    private Object pay(CountingState state, long from, long until, Map<String, FeatureDefinition> definitions) {
        Object value = null;
        for (long time = from; time < until; time++) {
            EntityMemory memory = new EntityMemory(state, state.part());
            value = memory.record(payment(time), definitions, features, DAY).get("f");
            memory.save(time);
        }
        return value;
    }

    private long costOfThousand(Fn fn, int window) {
        CountingState state = new CountingState();
        pay(state, 0, window + 100, feature(fn, window));
        state.takeAccesses();
        pay(state, window + 100, window + 1100, feature(fn, window));
        return state.takeAccesses();
    }

    @ParameterizedTest
    @EnumSource
    void anEventCostsTheSameInALargeWindow(Fn fn) {
        assertThat(costOfThousand(fn, LONG_HISTORY)).isLessThan(costOfThousand(fn, 100) * 11 / 10);
    }

    @Test
    void aFirstBuildReadsOnlyItsWindowAndThereOnlyTheSummaries() {
        CountingState state = new CountingState();
        pay(state, 0, LONG_HISTORY, Map.of());
        long now = LONG_HISTORY;

        state.takeAccesses();
        assertThat(pay(state, now, now + 1, feature(Fn.DISTINCT, 100))).isEqualTo(99L);
        assertThat(state.takeAccesses()).isLessThan(500);

        assertThat(pay(state, now + 1, now + 2, feature(Fn.COUNT, DAY))).isEqualTo(now + 1);
        assertThat(state.takeAccesses()).isLessThan(LONG_HISTORY / 10);
    }

    @Test
    void aRemovedFeatureLeavesNoCells() {
        CountingState state = new CountingState();
        pay(state, 0, 500, feature(Fn.DISTINCT, DAY));
        assertThat(state.cells()).isPositive();
        pay(state, 500, 501, Map.of());
        assertThat(state.cells()).isZero();
    }

    @Test
    void aSortedImportUnderLiveTrafficCostsTheSameForEachRow() {
        CountingState state = new CountingState();
        Map<String, FeatureDefinition> count = feature(Fn.COUNT, DAY);
        long now = 2L * LONG_HISTORY;
        for (int time = 0; time < LONG_HISTORY; time++) {
            EntityMemory memory = new EntityMemory(state, state.part());
            memory.recordPast(payment(time), count, features, DAY);
            memory.save(now);
            if (time % 100 == 0) {
                assertThat(pay(state, now, ++now, count)).isEqualTo(time + 1L + time / 100);
            }
        }
        assertThat(state.takeAccesses()).isLessThan(100L * LONG_HISTORY);
    }
}
