package dev.weir.policy.brake;

import static dev.weir.policy.Outline.RULES;
import static dev.weir.policy.Outline.SHADOW;

import dev.weir.model.json.Json;
import dev.weir.policy.Outline;
import dev.weir.policy.yaml.YamlParser;
import java.io.StringReader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Puts rules in shadow in a policy's text, and leaves the author's comments and layout as they are. */
public final class Shadowing {
    /** What follows a key: the colon, and a value that may be empty, quoted, anchored or an alias. */
    private static final Pattern FLAG = Pattern.compile("([ \\t]*:)(?:[ \\t]*(&\\S+[ \\t]+)?[^\\s,\\]}#]+)?");

    private Shadowing() {}

    /**
     * The text must be a valid policy. The result is read back, so it differs in those flags and in nothing else. Where
     * YAML is too tangled to edit in place, such as a rule that is only an alias, it is written anew as JSON.
     */
    public static String apply(String text, Collection<String> ruleIds) {
        Outline wanted = Outline.of(text).orElseThrow(() -> new IllegalArgumentException("the text is not a policy"));
        wanted.rules().stream()
                .filter(rule -> ruleIds.contains(Outline.idOf(rule)))
                .forEach(rule -> rule.put(SHADOW, true));
        return edited(text, wanted).orElseGet(() -> asJson(wanted));
    }

    /** From the top down, because a rule may take the flag from one above it through an anchor, and then needs its own. */
    private static Optional<String> edited(String original, Outline wanted) {
        String text = original;
        Outline now = Outline.of(text).orElseThrow();
        for (int i = 0; i < wanted.rules().size(); i++) {
            Map<String, Object> rule = wanted.rules().get(i);
            if (!rule.equals(now.rules().get(i))) {
                text = withFlag(text, i, Boolean.TRUE.equals(rule.get(SHADOW)));
                now = Outline.of(text).orElse(null);
                if (now == null || now.rules().size() != wanted.rules().size()) {
                    return Optional.empty();
                }
            }
        }
        return now.equals(wanted) ? Optional.of(text) : Optional.empty();
    }

    /** The text is unchanged if it has no place for the flag. */
    private static String withFlag(String text, int ruleIndex, boolean shadow) {
        MappingNode rule = ruleAt(text, ruleIndex);
        if (rule == null) {
            return text;
        }
        NodeTuple flag = member(rule, SHADOW);
        if (flag != null) {
            int afterKey = offset(text, flag.getKeyNode().getEndMark());
            Matcher value = FLAG.matcher(text).region(afterKey, text.length());
            return value.lookingAt()
                    ? text.substring(0, afterKey) + value.group(1) + " "
                            + (value.group(2) == null ? "" : value.group(2)) + shadow + text.substring(value.end())
                    : text;
        }
        NodeTuple id = member(rule, "id");
        if (id == null) {
            return text;
        }
        boolean quoted = id.getKeyNode() instanceof ScalarNode key && !key.isPlain();
        String member = (quoted ? '"' + SHADOW + '"' : SHADOW) + ": " + shadow;
        int afterId = offset(text, id.getValueNode().getEndMark());
        if (rule.getFlowStyle() == DumperOptions.FlowStyle.FLOW) {
            return text.substring(0, afterId) + ", " + member + text.substring(afterId);
        }
        int lineEnd =
                afterId + text.substring(afterId).lines().findFirst().orElse("").length();
        String indent = " ".repeat(id.getKeyNode().getStartMark().getColumn());
        String lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
        return text.substring(0, lineEnd) + lineBreak + indent + member + text.substring(lineEnd);
    }

    private static @Nullable MappingNode ruleAt(String text, int index) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        // The parser refuses JSON's tabs and escaped slashes. What stands in for them must move no other character.
        String readable = YamlParser.asYaml(text).equals(text)
                ? text
                : text.replace('\t', ' ').replace('/', 'n');
        try {
            Node root = new Yaml(options).compose(new StringReader(readable));
            NodeTuple rules = root instanceof MappingNode policy ? member(policy, RULES) : null;
            return rules != null
                            && rules.getValueNode() instanceof SequenceNode all
                            && all.getValue().get(index) instanceof MappingNode rule
                    ? rule
                    : null;
        } catch (YAMLException e) {
            return null;
        }
    }

    private static @Nullable NodeTuple member(MappingNode mapping, String name) {
        return mapping.getValue().stream()
                .filter(member -> member.getKeyNode() instanceof ScalarNode key
                        && key.getValue().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** A mark counts code points. */
    private static int offset(String text, Mark mark) {
        return text.offsetByCodePoints(0, mark.getIndex());
    }

    private static String asJson(Outline outline) {
        Map<String, Object> policy = new LinkedHashMap<>(outline.sections());
        policy.put(RULES, outline.rules());
        return Json.MAPPER.valueToTree(policy).toPrettyString();
    }
}
