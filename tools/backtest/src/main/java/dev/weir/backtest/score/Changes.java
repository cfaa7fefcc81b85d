package dev.weir.backtest.score;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Label;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The events to which two policies give different verdicts. */
public final class Changes {
    record Move(Verdict from, Verdict to) {}

    /** With the rules that fired under each policy. */
    record Example(
            String type,
            String id,
            Instant time,
            Verdict from,
            Verdict to,
            String label,
            List<String> rulesBefore,
            List<String> rulesAfter) {}

    private static final int EXAMPLES_OF_EACH_MOVE = 5;

    private final Map<Move, LabelCounts> moves =
            new TreeMap<>(Comparator.comparing(Move::from).thenComparing(Move::to));
    private final List<Example> examples = new ArrayList<>();

    public void add(Decision before, Decision after, Label label) {
        if (before.verdict() == after.verdict()) {
            return;
        }
        LabelCounts counts =
                moves.computeIfAbsent(new Move(before.verdict(), after.verdict()), move -> new LabelCounts());
        counts.add(after.event(), label);
        if (counts.total() <= EXAMPLES_OF_EACH_MOVE) {
            examples.add(new Example(
                    after.type(),
                    after.id(),
                    after.time(),
                    before.verdict(),
                    after.verdict(),
                    LabelCounts.word(label),
                    rules(before),
                    rules(after)));
        }
    }

    public long total() {
        return moves.values().stream().mapToLong(LabelCounts::total).sum();
    }

    Map<Move, LabelCounts> moves() {
        return moves;
    }

    List<Example> examples() {
        return examples;
    }

    private static List<String> rules(Decision decision) {
        return decision.reasons().stream().map(Decision.Reason::ruleName).toList();
    }
}
