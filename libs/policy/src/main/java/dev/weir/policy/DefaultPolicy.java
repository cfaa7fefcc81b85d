package dev.weir.policy;

import dev.weir.model.Resources;

/** The policy that a new installation starts with. */
public final class DefaultPolicy {
    private DefaultPolicy() {}

    public static String text() {
        return Resources.text(DefaultPolicy.class, "default-policy.yaml");
    }
}
