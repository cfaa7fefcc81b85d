package dev.weir.kit.auth;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What a caller is there for. From the viewer on, each includes the one before it, and an admin may do everything. */
public enum Role {
    GATEWAY,
    SDK,
    VIEWER,
    REVIEWER,
    ANALYST,
    ADMIN;

    public static Optional<Role> named(String jsonName) {
        return Arrays.stream(values())
                .filter(role -> role.jsonName().equals(jsonName))
                .findFirst();
    }

    /** The names in {@code @RolesAllowed} that a key of this role passes. */
    public Set<String> granted() {
        return Arrays.stream(values())
                .filter(this::includes)
                .map(Role::jsonName)
                .collect(toSet());
    }

    public boolean includes(Role other) {
        return this == other || this == ADMIN || (other.compareTo(VIEWER) >= 0 && compareTo(other) > 0);
    }

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return jsonName();
    }
}
