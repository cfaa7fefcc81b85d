package dev.weir.kit.keys;

import dev.weir.kit.auth.Role;
import dev.weir.model.event.CardHasher;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The secrets that this service was given. It does not start with one that is weak or used twice. Which ones it must
 * have is for the parts that use them to say.
 */
@Singleton
public final class Secrets {
    static final int MIN_LENGTH = 32;

    private static final int MIN_DISTINCT_CHARACTERS = 8;
    private static final String CARD_HASH_KEY = "WEIR_CARD_HASH_KEY";

    private final Map<Role, String> firstKeyHashes = new EnumMap<>(Role.class);
    private final Optional<String> cardHashKey;

    Secrets(FirstKeySettings keys, CardSettings card) {
        Map<String, String> variableBySecret = new HashMap<>();
        for (Role role : Role.values()) {
            Optional<String> given = switch (role) {
                case GATEWAY -> keys.gateway();
                case SDK -> keys.sdk();
                case ANALYST -> keys.analyst();
                case ADMIN -> keys.admin();
                case VIEWER, REVIEWER -> Optional.empty();
            };
            given.map(key -> strong(variableOf(role), key, variableBySecret))
                    .ifPresent(key -> firstKeyHashes.put(role, ApiKeys.hash(key)));
        }
        cardHashKey = card.hashKey().map(key -> strong(CARD_HASH_KEY, key, variableBySecret));
    }

    static String variableOf(Role role) {
        return "WEIR_KEYS_" + role.name();
    }

    /** Stripped, because a secret that was read from a file often ends in a line break. */
    private static String strong(String variable, String given, Map<String, String> variableBySecret) {
        String secret = given.strip();
        if (secret.length() < MIN_LENGTH || secret.chars().distinct().count() < MIN_DISTINCT_CHARACTERS) {
            throw missingOrWeak(variable);
        }
        String twin = variableBySecret.put(secret, variable);
        if (twin != null) {
            throw new IllegalStateException("%s must differ from %s".formatted(variable, twin));
        }
        return secret;
    }

    private static IllegalStateException missingOrWeak(String variable) {
        return new IllegalStateException(
                "set %s to at least %d random characters, such as the output of 'openssl rand -hex 32'"
                        .formatted(variable, MIN_LENGTH));
    }

    public String cardHashKey() {
        return cardHashKey.orElseThrow(() -> missingOrWeak(CARD_HASH_KEY));
    }

    /** Empty in a service that has no card hash key. */
    Optional<String> cardKeyCheck() {
        return cardHashKey.map(key -> new CardHasher(key).keyCheck());
    }

    Map<Role, String> firstKeyHashes() {
        return firstKeyHashes;
    }
}
