package dev.weir.policy;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong in a policy.
 *
 * @param rule the id of the rule that it is in, if it is in one
 * @param line from 1
 */
public record Problem(@Nullable String rule, int line, String message) {
    @Override
    public String toString() {
        return "line " + line + (rule == null ? "" : ", rule " + rule) + ": " + message;
    }
}
