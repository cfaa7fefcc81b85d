package dev.weir.model.decision;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** From the mildest to the most severe. */
public enum Verdict {
    ALLOW,
    REVIEW,
    BLOCK;

    public static Optional<Verdict> named(String jsonName) {
        return Arrays.stream(values())
                .filter(v -> v.jsonName().equals(jsonName))
                .findFirst();
    }

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Verdict atLeast(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }

    @Override
    public String toString() {
        return jsonName();
    }
}
