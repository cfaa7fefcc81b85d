package dev.weir.bench.model;

import com.google.common.math.Quantiles;
import dev.weir.bench.load.Payment;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.model.decision.ModelScore;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.Engine;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.Spans;
import dev.weir.policy.Policy;
import dev.weir.policy.model.TreeModel;
import dev.weir.policy.model.UploadedModels;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a model and its explanation add to a decision. The payments all differ, so no branch can be predicted. */
final class ScoringCost {
    private static final int INPUTS = 30;
    private static final int ONE_ABSENT_IN = 10;
    private static final int WARM_UP_ROUNDS = 5;
    private static final int ROUNDS = 9;
    private static final int TARGET_MICROS = 50;

    private ScoringCost() {}

    static void run(int count, BenchReport report) {
        Random random = new Random(1);
        List<String> names = IntStream.range(0, INPUTS).mapToObj(n -> "f" + n).toList();
        List<MadeUpModel.Input> inputs = names.stream()
                .map(name -> new MadeUpModel.Input("features." + name, 1))
                .toList();
        TreeModel model = TreeModel.read(new MadeUpModel(inputs, random).file());
        Policy plain = policy(names, "", "features.f0", model);
        Policy scoring = policy(names, "models: {risk: {sha256: " + model.sha256() + "}}", "models.risk", model);
        List<Facts> payments = IntStream.range(0, count)
                .mapToObj(number -> facts(number, names, random))
                .toList();

        double[] without = new double[WARM_UP_ROUNDS + ROUNDS];
        double[] with = new double[without.length];
        for (int round = 0; round < without.length; round++) {
            without[round] = micros(plain, payments, 0);
            with[round] = micros(scoring, payments, count);
        }
        report.note("  a decision takes %.1f µs with the model, and %.1f µs without", median(with), median(without));
        report.add(Finding.atMost(
                "Model of 300 trees of depth 6 with its explanation, µs a decision",
                median(with) - median(without),
                TARGET_MICROS));
    }

    private static Policy policy(List<String> features, String models, String path, TreeModel model) {
        String yaml = """
                features: {%s}
                %s
                rules: [{id: likely, when: %s >= 0.9, then: block}]
                """.formatted(
                        features.stream()
                                .map(name -> name + ": {fn: avg, field: amount, by: userId, within: 1h}")
                                .collect(Collectors.joining(", ")),
                        models,
                        path);
        return Policy.parse(yaml, Spans.of(Duration.ofDays(1)), new UploadedModels(sha256 -> Optional.of(model)));
    }

    private static Facts facts(int number, List<String> names, Random random) {
        Map<String, Object> features = new HashMap<>();
        for (String name : names) {
            if (random.nextInt(ONE_ABSENT_IN) > 0) {
                features.put(name, BigDecimal.valueOf(random.nextInt(1_000_000), 6));
            }
        }
        return new Facts(
                new Payment(number, "u", null, null, null).event(),
                null,
                "",
                number,
                1,
                List.of(FingerprintMatch.none(FingerprintMatch.Status.MISSING)),
                List.of(),
                features,
                Map.of(),
                List.of(),
                List.of(),
                false,
                Engine.VERSION,
                null,
                List.of());
    }

    private static double micros(Policy policy, List<Facts> payments, int toExplain) {
        int explained = 0;
        long began = System.nanoTime();
        for (Facts payment : payments) {
            ModelScore score = policy.decide(payment).decision().models().get("risk");
            explained += score == null || score.top().isEmpty() ? 0 : 1;
        }
        double micros = (System.nanoTime() - began) / 1e3 / payments.size();
        WrongAnswerException.check("decisions explained", explained, toExplain);
        return micros;
    }

    private static double median(double[] rounds) {
        return Quantiles.median().compute(Arrays.copyOfRange(rounds, WARM_UP_ROUNDS, rounds.length));
    }
}
