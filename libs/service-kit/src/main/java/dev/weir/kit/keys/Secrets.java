package dev.weir.kit.keys;

import dev.weir.kit.auth.Role;
import dev.weir.model.event.CardHasher;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The secrets from the environment. A service does not start with one that is missing, weak or used twice. */
@Singleton
public final class Secrets {
    static final int MIN_LENGTH = 32;

    private static final int MIN_DISTINCT_CHARACTERS = 8;

    private final Map<Role, String> firstKeyHashes = new EnumMap<>(Role.class);
    private final CardHasher cardHasher;

    Secrets(FirstKeySettings keys, CardSettings card) {
        Map<String, String> variableBySecret = new HashMap<>();
        for (Role role : Role.values()) {
            Optional<String> key = switch (role) {
                case GATEWAY -> keys.gateway();
                case SDK -> keys.sdk();
                case ANALYST -> keys.analyst();
                case ADMIN -> keys.admin();
            };
            firstKeyHashes.put(role, ApiKeys.hash(strong(variableOf(role), key, variableBySecret)));
        }
        cardHasher = new CardHasher(strong("WEIR_CARD_HASH_KEY", card.hashKey(), variableBySecret));
    }

    static String variableOf(Role role) {
        return "WEIR_KEYS_" + role.name();
    }

    /** Stripped, because a secret that was read from a file often ends in a line break. */
    private static String strong(String variable, Optional<String> given, Map<String, String> variableBySecret) {
        String secret = given.orElse("").strip();
        if (secret.length() < MIN_LENGTH || secret.chars().distinct().count() < MIN_DISTINCT_CHARACTERS) {
            throw new IllegalStateException(
                    "set %s to at least %d random characters, such as the output of 'openssl rand -hex 32'"
                            .formatted(variable, MIN_LENGTH));
        }
        String twin = variableBySecret.put(secret, variable);
        if (twin != null) {
            throw new IllegalStateException("%s must differ from %s".formatted(variable, twin));
        }
        return secret;
    }

    public CardHasher cardHasher() {
        return cardHasher;
    }

    Map<Role, String> firstKeyHashes() {
        return firstKeyHashes;
    }
}
