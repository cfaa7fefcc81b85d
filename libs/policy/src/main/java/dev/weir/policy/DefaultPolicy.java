package dev.weir.policy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The policy that a new installation starts with. */
public final class DefaultPolicy {
    private DefaultPolicy() {}

    public static String text() {
        try (InputStream yaml = requireNonNull(DefaultPolicy.class.getResourceAsStream("default-policy.yaml"))) {
            return new String(yaml.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
