package dev.weir.backtest.timeline;

import static dev.weir.model.input.Fields.quotable;

import dev.weir.model.event.EventKey;
import dev.weir.model.event.Label;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyLimits;
import dev.weir.policy.Rule;
import dev.weir.policy.expression.ValueKind;
import dev.weir.policy.text.Spelling;
import dev.weir.policy.yaml.Problems;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code expect} and {@code expectFirst}, and holds the names in them to the policy. */
record ExpectationReader(Policy policy, Problems problems) {
    private static final List<String> KEYS = List.of(
            "verdict",
            "score",
            "rules",
            "shadow",
            "skipped",
            "braked",
            "actions",
            "linked",
            "label",
            "features",
            "models");
    private static final List<String> LABELS =
            Stream.of(Label.values()).map(Label::jsonName).toList();

    Expectation read(YamlNode node, EventKey event, boolean first) {
        YamlNode mapping = node instanceof YamlNode.Scalar
                ? new YamlNode.Mapping(node.line(), List.of(new YamlNode.Member(node.line(), "verdict", node)))
                : node;
        Section expected = Section.of(mapping, "an expectation", KEYS, problems);
        expected.require(KEYS.toArray(String[]::new));
        String label = expected.choice("label", LABELS);
        return new Expectation(
                node.line(),
                event,
                first,
                expected.verdict("verdict"),
                expected.integer("score", Integer.MIN_VALUE, Integer.MAX_VALUE),
                rules(expected, "rules"),
                rules(expected, "shadow"),
                rules(expected, "skipped"),
                rules(expected, "braked"),
                expected.has("actions") ? new TreeSet<>(expected.names("actions", PolicyLimits.MAX_RULES)) : null,
                expected.flag("linked"),
                label == null ? null : Label.named(label).orElseThrow(),
                values(expected, "features", policy.featureKinds().keySet(), this::isNumeric),
                values(expected, "models", policy.models().keySet(), name -> true));
    }

    private @Nullable Set<String> rules(Section expected, String key) {
        if (!expected.has(key)) {
            return null;
        }
        List<String> known = policy.rules().stream().map(Rule::id).toList();
        Set<String> ids = new TreeSet<>(expected.names(key, PolicyLimits.MAX_RULES));
        ids.stream()
                .filter(id -> !known.contains(id))
                .forEach(id -> expected.refuse(
                        key, "has " + quotable(id) + ", which is not a rule of the policy" + Spelling.hint(id, known)));
        return ids;
    }

    private Map<String, ExpectedValue> values(
            Section expected, String key, Set<String> known, Predicate<String> numeric) {
        Map<String, ExpectedValue> values = new LinkedHashMap<>();
        YamlNode node = expected.node(key);
        if (node != null) {
            Section named = Section.of(node, "the policy's " + key, List.copyOf(known), problems);
            for (YamlNode.Member member : named.members()) {
                String name = member.key();
                values.put(name, ExpectedValue.read(named, name, numeric.test(name), problems));
            }
        }
        return values;
    }

    private boolean isNumeric(String name) {
        ValueKind kind = policy.featureKinds().get(name);
        return kind == ValueKind.NUMBER || kind == ValueKind.LIST;
    }
}
