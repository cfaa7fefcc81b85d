package dev.weir.alert.reference.policy;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import com.google.common.collect.Maps;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.policy.Outline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What differs between two policies, in meaning and in text. */
public final class PolicyChanges {
    private static final int CONTEXT_LINES = 3;
    /** A diff costs the square of the lines that differ. */
    private static final int MAX_LINES_COMPARED = 6_000;

    private PolicyChanges() {}

    /**
     * One phrase a change, such as "rule spike changed". Without an earlier policy, everything is added. It compiles
     * nothing, so the ledger can afford it for every version.
     *
     * @param features those of the text that the job computes
     */
    static List<String> since(@Nullable PolicyVersion earlier, String text, Map<String, FeatureDefinition> features) {
        Outline before =
                earlier == null ? Outline.EMPTY : Outline.of(earlier.text()).orElse(Outline.EMPTY);
        Outline after = Outline.of(text).orElse(null);
        if (after == null) {
            return List.of("the text is not valid");
        }
        List<String> changes = new ArrayList<>();
        compare("list", Maps.toMap(before.lists(), name -> name), Maps.toMap(after.lists(), name -> name), changes);
        compare(
                "feature",
                features(before, earlier == null ? Map.of() : earlier.features()),
                features(after, features),
                changes);
        compare("model", before.entries("models"), after.entries("models"), changes);
        Map<String, Object> oldRules = rules(before);
        Map<String, Object> newRules = rules(after);
        compare("rule", oldRules, newRules, changes);
        if (!shared(oldRules, newRules).equals(shared(newRules, oldRules))) {
            changes.add("rules reordered");
        }
        if (earlier != null && !before.entries("thresholds").equals(after.entries("thresholds"))) {
            changes.add("thresholds changed");
        }
        return changes;
    }

    /** In the unified format. It is empty for equal texts, and replaces the whole of very long ones. */
    public static String diff(String beforeName, String before, String afterName, String after) {
        List<String> oldLines = before.lines().toList();
        List<String> newLines = after.lines().toList();
        if (oldLines.equals(newLines)) {
            return "";
        }
        Patch<String> patch = new Patch<>();
        if (oldLines.size() + newLines.size() <= MAX_LINES_COMPARED) {
            patch = DiffUtils.diff(oldLines, newLines, new MyersDiffWithLinearSpace<>());
        } else {
            patch.addDelta(new ChangeDelta<>(new Chunk<>(0, oldLines), new Chunk<>(0, newLines)));
        }
        return String.join(
                "\n", UnifiedDiffUtils.generateUnifiedDiff(beforeName, afterName, oldLines, patch, CONTEXT_LINES));
    }

    private static void compare(String noun, Map<String, ?> before, Map<String, ?> after, List<String> changes) {
        after.forEach((name, now) -> {
            if (!now.equals(before.get(name))) {
                changes.add(noun + " " + name + (before.containsKey(name) ? " changed" : " added"));
            }
        });
        before.keySet().stream()
                .filter(name -> !after.containsKey(name))
                .forEach(name -> changes.add(noun + " " + name + " removed"));
    }

    private static List<String> shared(Map<String, ?> ordered, Map<String, ?> other) {
        return ordered.keySet().stream().filter(other::containsKey).toList();
    }

    /** By their definitions where they have one, in which 60m is 1h. */
    private static Map<String, Object> features(Outline policy, Map<String, FeatureDefinition> definitions) {
        Map<String, Object> features = policy.entries("features");
        features.putAll(definitions);
        return features;
    }

    private static Map<String, Object> rules(Outline policy) {
        Map<String, Object> rules = new LinkedHashMap<>();
        policy.rules().forEach(rule -> rules.put(Outline.idOf(rule), rule));
        return rules;
    }
}
