package dev.weir.alert.review.statistics;

import dev.weir.alert.review.AlertAction;
import dev.weir.alert.review.Horizon;
import dev.weir.alert.review.ReviewPart;
import dev.weir.alert.review.Revision;
import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.decision.StoredDecision;
import dev.weir.index.follow.Located;
import dev.weir.index.follow.Position;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.model.decision.Decision;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts each event in the minute of its time. */
@Singleton
final class StatisticsProjection implements ReviewPart {
    static final long MINUTE_MILLIS = 60_000;

    private final DecisionIndex decisions;
    private final Horizon horizon;

    StatisticsProjection(DecisionIndex decisions, Horizon horizon) {
        this.decisions = decisions;
        this.horizon = horizon;
    }

    @Override
    public void apply(List<Revision> revisions, List<Located<AlertAction>> actions, Commands out) {
        Map<Long, Tally> minutes = new HashMap<>();
        List<Position> replaced = new ArrayList<>();
        for (Revision revision : revisions) {
            Decision decision = revision.decision();
            Tally tally = tallyOf(decision, minutes);
            tally.add(decision, 1);
            if (revision.previous() == null) {
                tally.addLatency(revision.decidedMillis() - decision.time().toEpochMilli());
            } else {
                replaced.add(revision.previous());
            }
        }
        decisions
                .at(replaced)
                .map(StoredDecision::decision)
                .forEach(earlier -> tallyOf(earlier, minutes).add(earlier, -1));
        minutes.forEach((minute, tally) -> {
            String key = RedisKeys.minute(minute);
            tally.counts().forEach((name, count) -> out.add("HINCRBY", key, name, count));
            out.keep(key, horizon.millisLeft(Instant.ofEpochMilli((minute + 1) * MINUTE_MILLIS)));
        });
    }

    private static Tally tallyOf(Decision decision, Map<Long, Tally> minutes) {
        return minutes.computeIfAbsent(decision.time().toEpochMilli() / MINUTE_MILLIS, minute -> new Tally());
    }
}
