package dev.weir.ledger.events;

import dev.weir.model.decision.ModelScore;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The names under which one model's scores are counted. Each event counts once, in its hour, with its latest revision. */
public final class ModelTally {
    public static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

    /** Where each band of scores begins. Most payments score next to nothing, so the lowest bands are narrow. */
    public static final List<BigDecimal> BANDS = Stream.of(
                    "0", "0.001", "0.01", "0.05", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7", "0.8", "0.9")
            .map(BigDecimal::new)
            .toList();

    public static final String SCORE_SUM = "sum";

    // Prefixes, each followed by a band's place in BANDS, a file's hash or an input.
    public static final String BAND = "band:";
    public static final String FILE = "file:";
    public static final String ABSENT = "absent:";

    /** Follows the model's name, which cannot hold it. */
    private static final char SEPARATOR = ' ';

    private ModelTally() {}

    /** Splits an hour's totals by the models' names. */
    static Map<String, Tally> byModel(Tally hour) {
        Map<String, Tally> models = new TreeMap<>();
        hour.counts().forEach((name, count) -> {
            int end = name.indexOf(SEPARATOR);
            models.computeIfAbsent(name.substring(0, end), model -> Tally.empty())
                    .add(name.substring(end + 1), count);
        });
        return models;
    }

    /** With a sign of -1, it takes back what the event was before. */
    static void count(Digest latest, int sign, Tally hour) {
        latest.models().forEach((model, score) -> add(hour, model + SEPARATOR, score, BigDecimal.valueOf(sign)));
    }

    private static void add(Tally hour, String model, ModelScore score, BigDecimal one) {
        int found = Collections.binarySearch(BANDS, score.score());
        hour.add(model + BAND + (found >= 0 ? found : -found - 2), one);
        hour.add(model + SCORE_SUM, one.multiply(score.score()));
        hour.add(model + FILE + score.sha256(), one);
        score.absent().forEach(input -> hour.add(model + ABSENT + input, one));
    }
}
