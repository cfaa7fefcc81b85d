package dev.weir.backtest.score;

import static java.util.Objects.requireNonNull;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Label;
import dev.weir.policy.Rule;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How one policy and each of its rules did against the labels. It takes the last revision of each decision. */
public final class Scorecard {
    /** One rule's record. A rule that failed did not hit. */
    static final class RuleScore {
        final Rule rule;
        final LabelCounts hits = new LabelCounts();
        /** The hits that counted, as they were in the rule's rollout and before its brake tripped. */
        long liveHits;

        long skipped;
        long errors;

        RuleScore(Rule rule) {
            this.rule = rule;
        }
    }

    private final LabelCounts all = new LabelCounts();
    private final LabelCounts flagged = new LabelCounts();
    private final Map<Verdict, LabelCounts> verdicts = new EnumMap<>(Verdict.class);
    private final Map<String, RuleScore> rules = new LinkedHashMap<>();
    private final Map<String, Ranking.Builder> models = new TreeMap<>();
    private final Map<String, Long> fraudByType = new HashMap<>();

    private final Map<String, LabelCounts> actions = new TreeMap<>();
    private final @Nullable String merchantId;

    /** @param merchantId whose rules they are; null for the installation's. Anybody else's count only by their verdicts and actions. */
    public Scorecard(List<Rule> scored, @Nullable String merchantId) {
        this.merchantId = merchantId;
        scored.forEach(rule -> rules.put(rule.id(), new RuleScore(rule)));
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict, new LabelCounts());
        }
    }

    public void add(Decision decision, Label label) {
        add(decision, label, label);
    }

    /** Models are ranked by a label that the verdict has had no say in, or a rule would hide their false alarms. */
    public void add(Decision decision, Label label, Label forModels) {
        addVerdict(decision, label);
        addReasons(decision.reasons(), true, decision, label);
        addReasons(decision.shadow(), false, decision, label);
        decision.skipped().stream()
                .filter(skipped -> Objects.equals(skipped.merchantId(), merchantId))
                .forEach(skipped -> scoreOf(skipped.rule()).skipped++);
        decision.models().forEach((name, scored) -> {
            Ranking.Builder ranking = models.computeIfAbsent(name, unused -> new Ranking.Builder());
            if (forModels != Label.UNKNOWN && decision.type().equals(Event.TRANSACTION)) {
                ranking.add(scored.score().doubleValue(), forModels == Label.FRAUD);
            }
        });
    }

    /** For a decision that other rules made. */
    public void addVerdict(Decision decision, Label label) {
        all.add(decision.event(), label);
        with(decision.verdict()).add(decision.event(), label);
        if (decision.verdict() != Verdict.ALLOW) {
            flagged.add(decision.event(), label);
        }
        for (String action : decision.actions()) {
            actions.computeIfAbsent(action, unused -> new LabelCounts()).add(decision.event(), label);
        }
        if (label == Label.FRAUD) {
            fraudByType.merge(decision.type(), 1L, Long::sum);
        }
    }

    public LabelCounts all() {
        return all;
    }

    /** Reviewed or blocked. */
    public LabelCounts flagged() {
        return flagged;
    }

    public LabelCounts with(Verdict verdict) {
        return requireNonNull(verdicts.get(verdict));
    }

    public @Nullable Double recall(LabelCounts hits) {
        return NumberFormats.share(hits.fraud(), all.fraud());
    }

    /** Of the fraud among the event types that the rule applies to. */
    @Nullable
    Double recall(RuleScore score) {
        long fraud = fraudByType.entrySet().stream()
                .filter(type -> score.rule.appliesTo(type.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
        return NumberFormats.share(score.hits.fraud(), fraud);
    }

    /** Each model's scores of the labelled payments. */
    Map<String, Ranking> models() {
        Map<String, Ranking> rankings = new TreeMap<>();
        models.forEach((name, scores) -> rankings.put(name, scores.build()));
        return rankings;
    }

    Collection<RuleScore> rules() {
        return rules.values();
    }

    /** The events that asked the gateway for each action. */
    Map<String, LabelCounts> actions() {
        return actions;
    }

    @Nullable
    String merchantId() {
        return merchantId;
    }

    private void addReasons(List<Decision.Reason> reasons, boolean live, Decision decision, Label label) {
        for (Decision.Reason reason : reasons) {
            if (!Objects.equals(reason.merchantId(), merchantId)) {
                continue;
            }
            RuleScore score = scoreOf(reason.rule());
            if (reason.error() == null) {
                score.hits.add(decision.event(), label);
                score.liveHits += live ? 1 : 0;
            } else {
                score.errors++;
            }
        }
    }

    private RuleScore scoreOf(String rule) {
        return requireNonNull(rules.get(rule), rule);
    }
}
