package dev.weir.job.stage.entity.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.support.Delivery;
import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Timeline;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Logged;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

/** Flink's own intervalJoin gives every pair. Weir's revisions must be exactly what the join's rules pick from those. */
class IntervalJoinOracleTest {
    private static final int SEEDS = 20;
    private static final List<Integer> STEPS = List.of(0, 0, 1, 1, 2499, 2500, 4999, 5000, 5001);
    private static final Duration BOUND = Duration.ofSeconds(5);

    @Test
    void revisionsAreThoseOfFlinksPairs() throws Exception {
        List<List<Logged>> logs = new ArrayList<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            logs.add(timeline(seed));
        }
        List<Logged> all = logs.stream().flatMap(List::stream).toList();
        Map<Integer, List<Logged>> pairs = flinksPairs(all);
        Map<String, List<String>> expected = new HashMap<>();
        for (int index = 0; index < all.size(); index++) {
            if (all.get(index).input() instanceof Input.EventPosted posted) {
                expected.put(posted.event().id(), pick(all.get(index), pairs.getOrDefault(index, List.of())));
            }
        }

        Map<String, List<String>> actual = new HashMap<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            try (HarnessJob job = new HarnessJob(new HashMapStateBackend(), 1)) {
                Delivery.shuffled(logs.get(seed), job, new Random(seed), 1);
                job.advanceTo(Timeline.START + 40 * Timeline.DAY);
                job.outputs().stream()
                        .map(JobOutput.Facts.class::cast)
                        .forEach(facts -> actual.computeIfAbsent(facts.event().id(), id -> new ArrayList<>())
                                .add(describe(facts.fingerprints().get(facts.revision() - 1))));
                assertThat(job.timers() + job.stateEntries())
                        .as("left by seed %d", seed)
                        .isZero();
            }
        }
        assertThat(actual).isEqualTo(expected);
        assertThat(expected.toString()).contains("@-5000", "@5000", "@0", "missing");
    }

    private static List<Logged> timeline(int seed) {
        Random random = new Random(seed);
        Timeline timeline = new Timeline();
        long now = 0;
        for (int n = 0; n < 200; n++) {
            now += STEPS.get(random.nextInt(STEPS.size()));
            String device = seed + "-" + random.nextInt(2);
            if (random.nextBoolean()) {
                timeline.login(now, seed + "-" + n, "deviceId", device);
            } else {
                timeline.fingerprint(now, device, 10 * random.nextInt(4));
            }
        }
        return timeline.inputs();
    }

    private static List<String> pick(Logged event, List<Logged> paired) {
        List<String> revisions = new ArrayList<>(List.of("awaited"));
        int score = -1;
        for (Logged pair :
                paired.stream().sorted(Comparator.comparingLong(Logged::offset)).toList()) {
            var fingerprint = ((Input.FingerprintPosted) pair.input()).fingerprint();
            long offset = pair.timeMillis() - event.timeMillis();
            if (offset <= 0 && fingerprint.riskScore() >= score) {
                revisions.set(0, fingerprint.version() + "@" + offset);
                score = fingerprint.riskScore();
            } else if (fingerprint.riskScore() > score) {
                revisions.add(fingerprint.version() + "@" + offset);
                score = fingerprint.riskScore();
            }
        }
        return paired.isEmpty() ? List.of("awaited", "missing") : revisions;
    }

    private static String describe(FingerprintMatch match) {
        return match.status() == FingerprintMatch.Status.MATCHED
                ? match.version() + "@" + match.offsetMs()
                : match.status().jsonName();
    }

    /** By the event's index. */
    private static Map<Integer, List<Logged>> flinksPairs(List<Logged> all) throws Exception {
        List<Tuple3<String, Long, Integer>> events = new ArrayList<>();
        List<Tuple3<String, Long, Integer>> fingerprints = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            Logged logged = all.get(index);
            if (logged.input() instanceof Input.EventPosted posted) {
                events.add(Tuple3.of(posted.event().deviceId(), logged.timeMillis(), index));
            } else if (logged.input() instanceof Input.FingerprintPosted posted) {
                fingerprints.add(Tuple3.of(posted.deviceId(), logged.timeMillis(), index));
            }
        }
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(1);
        return byDevice(flink, events)
                .intervalJoin(byDevice(flink, fingerprints))
                .between(BOUND.negated(), BOUND)
                .process(new Indexes())
                .executeAndCollect(all.size() * 100)
                .stream()
                .collect(Collectors.groupingBy(
                        pair -> pair.f0, Collectors.mapping(pair -> all.get(pair.f1), Collectors.toList())));
    }

    private static KeyedStream<Tuple3<String, Long, Integer>, String> byDevice(
            StreamExecutionEnvironment flink, List<Tuple3<String, Long, Integer>> rows) {
        return flink.fromData(rows)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Tuple3<String, Long, Integer>>noWatermarks()
                        .withTimestampAssigner((row, unused) -> row.f1))
                .keyBy(row -> row.f0, Types.STRING);
    }

    private static final class Indexes
            extends ProcessJoinFunction<
                    Tuple3<String, Long, Integer>, Tuple3<String, Long, Integer>, Tuple2<Integer, Integer>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(
                Tuple3<String, Long, Integer> event,
                Tuple3<String, Long, Integer> fingerprint,
                Context context,
                Collector<Tuple2<Integer, Integer>> out) {
            out.collect(Tuple2.of(event.f2, fingerprint.f2));
        }
    }
}
