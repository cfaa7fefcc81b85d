package dev.weir.policy;

import static dev.weir.model.input.Fields.quotable;

import dev.weir.model.decision.Verdict;
import dev.weir.policy.expression.Condition;
import dev.weir.policy.expression.Vocabulary;
import dev.weir.policy.yaml.Problems;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the rules of one policy. What it returns counts only if no problem was noted. */
final class RuleReader {
    private static final List<String> KEYS =
            List.of("id", "description", "events", "when", "then", "score", "actions", "shadow", "rollout", "brake");
    private static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]{0,63}");
    private static final Pattern ACTION = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.:-]{0,39}");

    private final Vocabulary vocabulary;
    private final ExpressionBudget budget;
    private final Function<@Nullable String, Problems> problemsByRule;
    private final Map<String, Integer> lineById = new HashMap<>();

    RuleReader(Vocabulary vocabulary, ExpressionBudget budget, Function<@Nullable String, Problems> problemsByRule) {
        this.vocabulary = vocabulary;
        this.budget = budget;
        this.problemsByRule = problemsByRule;
    }

    List<Rule> read(List<YamlNode> nodes) {
        List<Rule> rules = new ArrayList<>();
        for (int i = 0; i < nodes.size() && !budget.isSpent(); i++) {
            rule(nodes.get(i)).ifPresent(rules::add);
        }
        return rules;
    }

    private Optional<Rule> rule(YamlNode node) {
        String id = Section.open(node, "a rule", (line, message) -> {}).text("id");
        Problems here = problemsByRule.apply(id == null ? null : quotable(id));
        Section rule = Section.of(node, "a rule", KEYS, here);
        rule.require("id");
        rule.require("when");
        rule.require("then", "score", "actions");
        checkId(rule);
        String description = rule.text("description");
        if (description != null && description.length() > PolicyLimits.MAX_DESCRIPTION_LENGTH) {
            rule.refuse("description", "must be at most " + PolicyLimits.MAX_DESCRIPTION_LENGTH + " characters");
        }
        List<String> events = EventTypes.read(rule);
        Condition when =
                budget.compile(rule, "when", source -> new Condition(source, vocabulary, PolicyLimits.MAX_RULE_STEPS));
        Verdict then = rule.verdict("then");
        Integer score = rule.integer("score", -PolicyLimits.MAX_SCORE, PolicyLimits.MAX_SCORE);
        boolean shadow = Boolean.TRUE.equals(rule.flag("shadow"));
        List<String> actions = actions(rule);
        Rollout rollout = Rollout.read(rule);
        Brake brake = Brake.read(rule);
        if (id == null || when == null) {
            return Optional.empty();
        }
        return Optional.of(new Rule(id, description, events, when, then, score, actions, shadow, rollout, brake));
    }

    private static List<String> actions(Section rule) {
        boolean isEmpty = rule.node("actions") instanceof YamlNode.Sequence list
                && list.items().isEmpty();
        if (isEmpty && !rule.has("then") && !rule.has("score")) {
            rule.refuse("actions", "must name an action, since the rule has no then and no score");
        }
        List<String> actions = rule.names("actions", PolicyLimits.MAX_ACTIONS);
        actions.stream()
                .filter(name -> !ACTION.matcher(name).matches())
                .forEach(
                        name -> rule.refuse(
                                "actions",
                                "has \"" + quotable(name)
                                        + "\", but a name must be 1 to 40 letters, digits, underscores, dots, colons or dashes"));
        return actions;
    }

    private void checkId(Section rule) {
        String id = rule.text("id");
        if (id == null) {
            return;
        }
        if (!ID.matcher(id).matches()) {
            rule.refuse("id", "must be 1 to 64 letters, digits, underscores, dots or dashes");
        }
        Integer first = lineById.putIfAbsent(id, rule.line("id"));
        if (first != null) {
            rule.refuse("id", "is already used by the rule on line " + first);
        }
    }
}
