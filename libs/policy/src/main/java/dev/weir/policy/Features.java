package dev.weir.policy;

import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Spans;
import dev.weir.policy.expression.Formula;
import dev.weir.policy.expression.ValueKind;
import dev.weir.policy.expression.Vocabulary;
import dev.weir.policy.yaml.Problems;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The features of one policy, in the order written. Only {@link PolicyReader} adds to them. */
final class Features {
    private static final String EXPR = "expr";

    private final Map<String, FeatureDefinition> definitions = new LinkedHashMap<>();
    private final Map<String, Formula> formulas = new LinkedHashMap<>();
    private final Map<String, ValueKind> kinds = new LinkedHashMap<>();
    private Vocabulary vocabulary;

    Features(boolean readsProfile) {
        this.vocabulary = readsProfile ? Vocabulary.FORMULA : Vocabulary.FORMULA.withoutProfile();
    }

    void read(YamlNode.Member member, Spans spans, List<String> lists, ExpressionBudget budget, Problems problems) {
        String name = member.key();
        Section feature = Section.of(member.value(), "a feature", FeatureReader.KEYS, problems);
        if (feature.has(EXPR)) {
            feature.allowOnly(List.of(EXPR), "does not go with expr");
            Formula formula = budget.compile(
                    feature, EXPR, source -> new Formula(source, vocabulary, PolicyLimits.MAX_RULE_STEPS));
            if (formula != null) {
                add(name, formula);
            }
        } else {
            new FeatureReader(feature).read(spans, lists).ifPresent(definition -> add(name, definition));
        }
        if (!kinds.containsKey(name)) {
            vocabulary = vocabulary.withBroken("features." + name);
        }
    }

    Map<String, FeatureDefinition> definitions() {
        return Collections.unmodifiableMap(definitions);
    }

    Map<String, Formula> formulas() {
        return Collections.unmodifiableMap(formulas);
    }

    Map<String, ValueKind> kinds() {
        return Collections.unmodifiableMap(kinds);
    }

    /** What an expr below them all could read. */
    Vocabulary vocabulary() {
        return vocabulary;
    }

    private void add(String name, Formula formula) {
        formulas.put(name, formula);
        kinds.put(name, formula.kind());
        vocabulary = vocabulary.withFeature(name, formula);
    }

    private void add(String name, FeatureDefinition definition) {
        definitions.put(name, definition);
        kinds.put(name, ValueKind.of(definition));
        vocabulary = vocabulary.withFeature(name, definition);
    }
}
