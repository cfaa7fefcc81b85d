package dev.weir.backtest.timeline;

import static dev.weir.model.input.Fields.quotable;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.model.event.EventKey;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyLimits;
import dev.weir.policy.Rule;
import dev.weir.policy.text.Spelling;
import dev.weir.policy.yaml.Problems;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads {@code expect} and {@code expectFirst}, and holds the names in them to the policy. */
record ExpectationReader(Policy policy, Problems problems) {
    private static final List<String> KEYS = List.of("verdict", "score", "rules", "shadow", "skipped", "features");

    Expectation read(YamlNode node, EventKey event, boolean first) {
        YamlNode mapping = node instanceof YamlNode.Scalar
                ? new YamlNode.Mapping(node.line(), List.of(new YamlNode.Member(node.line(), "verdict", node)))
                : node;
        Section expected = Section.of(mapping, "an expectation", KEYS, problems);
        expected.require(KEYS.toArray(String[]::new));
        return new Expectation(
                node.line(),
                event,
                first,
                expected.verdict("verdict"),
                expected.integer("score", Integer.MIN_VALUE, Integer.MAX_VALUE),
                rules(expected, "rules"),
                rules(expected, "shadow"),
                rules(expected, "skipped"),
                features(expected.node("features")));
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

    private Map<String, Optional<BigDecimal>> features(@Nullable YamlNode node) {
        Map<String, Optional<BigDecimal>> values = new LinkedHashMap<>();
        if (node == null) {
            return values;
        }
        List<String> known = List.copyOf(policy.features().keySet());
        Section features = Section.of(node, "the policy's features", known, problems);
        ObjectNode json = YamlJson.texts(features, name -> true);
        for (YamlNode.Member feature : features.members()) {
            try {
                BigDecimal value = Fields.of(
                                json,
                                json.propertyStream().map(Map.Entry::getKey).toList())
                        .decimal(feature.key());
                values.put(feature.key(), Optional.ofNullable(value));
            } catch (InvalidInputException e) {
                problems.add(feature.line(), e.field() + " " + e.problem());
            }
        }
        return values;
    }
}
