package dev.weir.policy.yaml;

import static dev.weir.model.input.Fields.quotable;

import dev.weir.model.decision.Verdict;
import dev.weir.policy.text.Durations;
import dev.weir.policy.text.Spelling;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one YAML mapping. A wrong value is noted as a problem, and then reads as if it were left out. */
public final class Section {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?[0-9]{1,10}(?:\\.0+)?");

    private final int line;
    private final Problems problems;
    private final Map<String, YamlNode.Member> members = new LinkedHashMap<>();
    private boolean complete = true;

    private Section(YamlNode node, String what, Problems problems) {
        this.line = node.line();
        this.problems = problems;
        if (node instanceof YamlNode.Mapping mapping) {
            for (YamlNode.Member member : mapping.members()) {
                YamlNode.Member first = members.putIfAbsent(member.key(), member);
                if (first != null) {
                    problems.add(
                            member.line(),
                            "%s is given twice, first on line %d".formatted(quotable(member.key()), first.line()));
                }
            }
        } else {
            complete = false;
            problems.add(line, what + " must be a mapping of key: value");
        }
    }

    /** A mapping whose keys are the user's own names. */
    public static Section open(YamlNode node, String what, Problems problems) {
        return new Section(node, what, problems);
    }

    public static Section of(YamlNode node, String what, List<String> keys, Problems problems) {
        Section section = new Section(node, what, problems);
        for (YamlNode.Member member : section.members()) {
            if (!keys.contains(member.key())) {
                section.complete = false;
                problems.add(
                        member.line(),
                        "%s is not a key of %s%s"
                                .formatted(quotable(member.key()), what, Spelling.hint(member.key(), keys)));
            }
        }
        return section;
    }

    public Collection<YamlNode.Member> members() {
        return members.values();
    }

    public @Nullable YamlNode node(String key) {
        YamlNode.Member member = members.get(key);
        boolean absent = member == null || (member.value() instanceof YamlNode.Scalar scalar && scalar.isNull());
        return member == null || absent ? null : member.value();
    }

    /** The mapping under a key, whose problems begin with that key. Null if it is left out. */
    public @Nullable Section section(String key, List<String> keys) {
        YamlNode node = node(key);
        return node == null ? null : of(node, "the " + key, keys, problems.prefixed(key + ": "));
    }

    public boolean has(String key) {
        return node(key) != null;
    }

    /** The key's line, or the section's if it is left out. */
    public int line(String key) {
        YamlNode.Member member = members.get(key);
        return member == null ? line : member.line();
    }

    /** The two read as one sentence: "score" and "must be a whole number". */
    public void refuse(String key, String problem) {
        problems.add(line(key), key + " " + problem);
    }

    /** For problems inside the key's value, each a sentence of its own. */
    public void report(String key, List<String> found) {
        found.forEach(problem -> problems.add(line(key), key + ": " + problem));
    }

    /** Refuses every other key. Silent after an unknown key, which has had its own message. */
    public void allowOnly(List<String> keys, String problem) {
        members.keySet().stream()
                .filter(key -> complete && has(key) && !keys.contains(key))
                .forEach(key -> refuse(key, problem));
    }

    /** Needs one of the keys. Silent after an unknown key, which is likely the same mistake. */
    public void require(String... keys) {
        if (complete && Arrays.stream(keys).noneMatch(this::has)) {
            problems.add(line(keys[0]), String.join(", ", keys).replaceFirst(", (\\w+)$", " or $1") + " is required");
        }
    }

    public @Nullable String text(String key) {
        YamlNode node = node(key);
        if (node instanceof YamlNode.Scalar scalar) {
            return scalar.text().strip();
        }
        if (node != null) {
            refuse(key, "must be a single value; put it in quotes if it starts with [ or {");
        }
        return null;
    }

    public @Nullable String choice(String key, List<String> choices) {
        String text = text(key);
        if (text == null || choices.contains(text)) {
            return text;
        }
        refuse(key, "cannot be \"" + quotable(text) + "\"" + Spelling.hint(text, choices));
        return null;
    }

    public @Nullable Verdict verdict(String key) {
        String name = choice(
                key, Arrays.stream(Verdict.values()).map(Verdict::jsonName).toList());
        return name == null ? null : Verdict.named(name).orElseThrow();
    }

    public @Nullable Boolean flag(String key) {
        String text = text(key);
        if (text == null) {
            return null;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> {
                refuse(key, "must be true or false");
                yield null;
            }
        };
    }

    public @Nullable Integer integer(String key, int least, int most) {
        String text = text(key);
        if (text == null) {
            return null;
        }
        if (WHOLE_NUMBER.matcher(text).matches()) {
            long value = new BigDecimal(text).longValue();
            if (least <= value && value <= most) {
                return (int) value;
            }
        }
        refuse(key, "must be a whole number from %d to %d".formatted(least, most));
        return null;
    }

    public @Nullable Duration duration(String key) {
        String text = text(key);
        Duration duration = text == null ? null : Durations.parse(text).orElse(null);
        if (text != null && duration == null) {
            refuse(key, "must be " + Durations.FORMAT);
        }
        return duration;
    }

    public List<YamlNode> items(String key, int most) {
        YamlNode node = node(key);
        if (node instanceof YamlNode.Sequence sequence) {
            if (sequence.items().size() <= most) {
                return sequence.items();
            }
            refuse(
                    key,
                    "has %d items; the limit is %d".formatted(sequence.items().size(), most));
        } else if (node != null) {
            refuse(key, "must be a list, with each item after a dash");
        }
        return List.of();
    }

    /** A list of names without repeats, or one name alone. */
    public List<String> names(String key, int most) {
        if (node(key) instanceof YamlNode.Scalar one) {
            return List.of(one.text().strip());
        }
        Set<String> names = new LinkedHashSet<>();
        for (YamlNode item : items(key, most)) {
            if (!(item instanceof YamlNode.Scalar name)) {
                refuse(key, "must be a list of names");
            } else if (!names.add(name.text().strip())) {
                refuse(key, "names " + quotable(name.text()) + " twice");
            }
        }
        return List.copyOf(names);
    }
}
