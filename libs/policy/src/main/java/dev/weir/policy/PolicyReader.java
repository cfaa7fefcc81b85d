package dev.weir.policy;

import static dev.weir.model.input.Fields.quotable;

import dev.weir.model.event.CardHasher;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.log.Spans;
import dev.weir.policy.expression.Vocabulary;
import dev.weir.policy.model.ModelSource;
import dev.weir.policy.yaml.Problems;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import dev.weir.policy.yaml.YamlParser;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one policy, and goes on past a problem so as to report them all. */
final class PolicyReader {
    private static final List<String> KEYS = List.of("lists", "features", "models", "thresholds", "rules");
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");

    private static final Pattern CARD_COMPARISON =
            Pattern.compile("(?s)event\\.cardId\\s*(==|!=|in)|(==|!=)\\s*event\\.cardId");
    private static final Pattern TWELVE_DIGITS = Pattern.compile("[\"']([0-9]{12})[\"']");

    private final Spans spans;
    private final ModelSource models;
    private final boolean stored;
    private final List<Problem> found = new ArrayList<>();
    private final Allowance allowance;
    private final ExpressionBudget budget;

    PolicyReader(Spans spans, ModelSource models, Allowance allowance, boolean stored) {
        this.allowance = allowance;
        this.budget = new ExpressionBudget(allowance);
        this.spans = spans;
        this.models = models;
        this.stored = stored;
    }

    Policy read(String yaml) {
        Section policy = root(yaml);
        policy.require("rules");
        List<String> lists = lists(policy);
        Features features = features(policy, lists);
        Vocabulary forModels = features.vocabulary().withFingerprintAndLists(lists);
        Vocabulary forRules = forModels;
        Map<String, Scorer> scorers = new LinkedHashMap<>();
        for (YamlNode.Member member : models(policy)) {
            Optional<Scorer> scorer = new ScorerReader(models, forModels).read(member.value(), named("model", member));
            scorer.ifPresent(read -> scorers.put(member.key(), read));
            forRules = scorer.isPresent()
                    ? forRules.withModel(member.key(), scorer.get().inputs())
                    : forRules.withBroken("models." + member.key());
        }
        Thresholds thresholds = thresholds(policy);
        List<Rule> rules = new RuleReader(forRules, budget, this::in).read(policy.items("rules", allowance.rules()));
        return checked(yaml, new Policy(lists, features, scorers, thresholds, rules));
    }

    Policy readFeatures(String yaml) {
        Section policy = root(yaml);
        List<String> lists = lists(policy);
        return checked(yaml, new Policy(lists, features(policy, lists), Map.of(), Thresholds.NONE, List.of()));
    }

    private Section root(String yaml) {
        // A brake adds a few bytes to a policy that may have been at the limit.
        if (!stored && yaml.getBytes(StandardCharsets.UTF_8).length > allowance.bytes()) {
            in(null).add(1, "the policy is larger than %d KiB".formatted(allowance.bytes() / 1024));
            throw invalid();
        }
        YamlNode root = YamlParser.parse(yaml, in(null)).orElseThrow(this::invalid);
        return Section.of(root, "a policy", KEYS, in(null));
    }

    private Policy checked(String yaml, Policy policy) {
        if (!stored) {
            policy.rules().forEach(rule -> refuseCardNumbers(rule.when().toString(), yaml, in(rule.id())));
            policy.features()
                    .values()
                    .forEach(feature -> refuseCardNumbers(String.valueOf(feature.where()), yaml, in(null)));
            policy.formulas().values().forEach(formula -> refuseCardNumbers(formula.toString(), yaml, in(null)));
        }
        if (!found.isEmpty()) {
            throw invalid();
        }
        return policy;
    }

    private static void refuseCardNumbers(String condition, String yaml, Problems problems) {
        TWELVE_DIGITS
                .matcher(condition)
                .results()
                .map(literal -> literal.group(1))
                .filter(digits -> CardHasher.isShortNumber(digits)
                        && CARD_COMPARISON.matcher(condition).find())
                .forEach(digits -> problems.add(
                        1
                                + (int) yaml.lines()
                                        .takeWhile(line -> !line.contains(digits))
                                        .count(),
                        "event.cardId never holds a card number, only its hash; put the card on a list"));
    }

    private static List<String> lists(Section policy) {
        List<String> lists = policy.names("lists", PolicyLimits.MAX_LISTS);
        for (String name : lists) {
            try {
                ListEntryReader.listName(name);
            } catch (InvalidInputException e) {
                policy.refuse("lists", "has \"" + quotable(name) + "\", but a name " + e.problem());
            }
        }
        return lists;
    }

    private Features features(Section policy, List<String> lists) {
        Features features = new Features(allowance.readsProfile());
        for (YamlNode.Member member : declared(policy, "features", allowance.features())) {
            features.read(member, spans, lists, budget, named("feature", member));
        }
        int listed = features.definitions().values().stream()
                .mapToInt(FeatureDefinition::n)
                .sum();
        if (listed > allowance.lastInAll()) {
            policy.refuse(
                    "features",
                    "list %d past events with last; the limit is %d in all".formatted(listed, allowance.lastInAll()));
        }
        return features;
    }

    private Collection<YamlNode.Member> models(Section policy) {
        if (allowance.models() == 0 && policy.has("models")) {
            policy.refuse("models", "are only for the installation's policy");
            throw invalid();
        }
        return declared(policy, "models", allowance.models());
    }

    /** The entries of a section whose keys are the user's own names. */
    private Collection<YamlNode.Member> declared(Section policy, String key, int most) {
        YamlNode node = policy.node(key);
        Collection<YamlNode.Member> members =
                node == null ? List.of() : Section.open(node, key, in(null)).members();
        if (members.size() > most) {
            policy.refuse(key, "has %d items; the limit is %d".formatted(members.size(), most));
            throw invalid();
        }
        return members;
    }

    /** Checks the name of a feature or a model, and puts it before each of its problems. */
    private Problems named(String what, YamlNode.Member member) {
        Problems problems = in(null).prefixed(what + " " + quotable(member.key()) + ": ");
        if (!NAME.matcher(member.key()).matches()) {
            problems.add(member.line(), "its name must be a letter, then up to 63 letters, digits or underscores");
        }
        return problems;
    }

    private Thresholds thresholds(Section policy) {
        YamlNode node = policy.node("thresholds");
        if (node == null) {
            return Thresholds.NONE;
        }
        Section section = Section.of(node, "thresholds", List.of("review", "block"), in(null));
        Integer review = section.integer("review", 1, PolicyLimits.MAX_SCORE);
        Integer block = section.integer("block", 1, PolicyLimits.MAX_SCORE);
        if (review != null && block != null && review > block) {
            section.refuse("review", "must not be above the threshold for block");
        }
        return new Thresholds(review, block);
    }

    private Problems in(@Nullable String rule) {
        return (line, message) -> {
            found.add(new Problem(rule, line, message));
            if (found.size() == PolicyLimits.MAX_PROBLEMS) {
                throw invalid();
            }
        };
    }

    private InvalidPolicyException invalid() {
        return new InvalidPolicyException(
                found.stream().sorted(Comparator.comparingInt(Problem::line)).toList());
    }
}
