package dev.weir.policy.yaml;

import java.util.List;
import java.util.Set;

/** YAML with line numbers. A scalar stays text until its reader says what it is, so NO is Norway and 0123 is not 83. */
public sealed interface YamlNode {
    /** From 1. */
    int line();

    /** It is plain if it was written without quotes. */
    record Scalar(int line, String text, boolean plain) implements YamlNode {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

        public boolean isNull() {
            return plain && NULLS.contains(text);
        }
    }

    record Sequence(int line, List<YamlNode> items) implements YamlNode {}

    /** It may hold a key twice, for its reader to report. */
    record Mapping(int line, List<Member> members) implements YamlNode {}

    record Member(int line, String key, YamlNode value) {}
}
