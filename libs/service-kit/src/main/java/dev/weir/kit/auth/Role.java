package dev.weir.kit.auth;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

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

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return jsonName();
    }
}
