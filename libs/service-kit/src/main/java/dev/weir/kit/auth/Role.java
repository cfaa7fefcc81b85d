package dev.weir.kit.auth;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What a key is for. An admin may do everything. */
public enum Role {
    GATEWAY,
    SDK,
    ANALYST,
    ADMIN;

    public static Optional<Role> named(String jsonName) {
        return Arrays.stream(values())
                .filter(role -> role.jsonName().equals(jsonName))
                .findFirst();
    }

    /** The names in {@code @RolesAllowed} that a key of this role passes. */
    public Set<String> granted() {
        return this == ADMIN ? Arrays.stream(values()).map(Role::jsonName).collect(toSet()) : Set.of(jsonName());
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
