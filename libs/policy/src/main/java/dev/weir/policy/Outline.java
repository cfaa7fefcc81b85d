package dev.weir.policy;

import dev.weir.policy.expression.Vocabulary;
import dev.weir.policy.yaml.Problems;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import dev.weir.policy.yaml.YamlParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a policy's text says, whatever its comments and layout, as plain maps, lists and texts. It compiles nothing and
 * needs no model. It is for a text that has passed a check, which bounds its size.
 *
 * @param sections all but the rules
 * @param rules each has the key "shadow", whose value is a Boolean
 */
public record Outline(Map<String, Object> sections, List<Map<String, Object>> rules) {
    public static final String RULES = "rules";
    public static final String SHADOW = "shadow";
    public static final Outline EMPTY = new Outline(Map.of(), List.of());

    private static final Problems UNHEARD = (line, message) -> {};

    /** Empty if the text is not YAML. */
    public static Optional<Outline> of(String text) {
        return YamlParser.parse(text, UNHEARD).map(root -> {
            Section policy = open(root);
            List<Map<String, Object>> rules = new ArrayList<>();
            for (YamlNode node : policy.items(RULES, PolicyLimits.MAX_RULES)) {
                Map<String, Object> rule = members(node);
                rule.put(SHADOW, Boolean.TRUE.equals(open(node).flag(SHADOW)));
                rules.add(rule);
            }
            Map<String, Object> sections = members(root);
            sections.remove(RULES);
            sections.computeIfPresent("lists", (key, written) -> policy.names(key, PolicyLimits.MAX_LISTS));
            return new Outline(sections, rules);
        });
    }

    public static String idOf(Map<String, Object> rule) {
        return String.valueOf(rule.get("id")).strip();
    }

    public List<String> lists() {
        return sections.get("lists") instanceof List<?> names
                ? names.stream().map(String::valueOf).toList()
                : List.of();
    }

    /** The entries of a section such as "features", in the order written. */
    public Map<String, Object> entries(String section) {
        Map<String, Object> entries = new LinkedHashMap<>();
        if (sections.get(section) instanceof Map<?, ?> written) {
            written.forEach((name, value) -> entries.put(String.valueOf(name), value));
        }
        return entries;
    }

    /**
     * The paths that a condition in a draft could name; none if it is not YAML. Unlike an outline, it follows no alias into
     * the depths, where a short draft can hold millions of values.
     */
    public static List<String> pathsIn(String draft) {
        return YamlParser.parse(draft, UNHEARD).map(root -> paths(open(root))).orElse(List.of());
    }

    private static List<String> paths(Section policy) {
        List<String> lists = policy.names("lists", PolicyLimits.MAX_LISTS);
        List<String> paths = new ArrayList<>(
                Vocabulary.FORMULA.withFingerprintAndLists(lists).paths());
        for (String section : List.of("features", "models")) {
            YamlNode entries = policy.node(section);
            if (entries != null) {
                open(entries).members().forEach(entry -> paths.add(section + "." + entry.key()));
            }
        }
        return paths;
    }

    private static Map<String, Object> members(YamlNode mapping) {
        Section section = open(mapping);
        Map<String, Object> members = new LinkedHashMap<>();
        section.members().stream()
                .filter(member -> section.has(member.key()))
                .forEach(member -> members.put(member.key(), plain(member.value())));
        return members;
    }

    private static Object plain(YamlNode node) {
        if (node instanceof YamlNode.Sequence sequence) {
            return sequence.items().stream().map(Outline::plain).toList();
        }
        return node instanceof YamlNode.Scalar scalar ? scalar.text().strip() : members(node);
    }

    private static Section open(YamlNode node) {
        return Section.open(node, "a section", UNHEARD);
    }
}
