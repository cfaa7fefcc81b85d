package dev.weir.stack.up;

import static java.util.Objects.requireNonNull;

import dev.weir.cli.BadInputException;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What an installation makes up at its first start and keeps. At that start, the environment may supply the keys.
 *
 * @param keys the first API keys, by role
 */
record StackSecrets(int version, Map<String, String> keys, String cardHashKey, String redisPassword) {
    static final String FILE_NAME = "secrets.json";

    private static final int VERSION = 1;
    private static final List<String> ROLES = List.of("gateway", "sdk", "analyst", "admin");
    private static final String CARD_HASH_KEY = "WEIR_CARD_HASH_KEY";
    private static final Pattern KEY = Pattern.compile("\\p{Graph}{32,}");
    private static final int RANDOM_BYTES = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    StackSecrets {
        requireNonNull(cardHashKey, "cardHashKey");
        requireNonNull(redisPassword, "redisPassword");
        if (version != VERSION || !keys.keySet().containsAll(ROLES)) {
            throw new IllegalArgumentException("not the secrets of this release");
        }
    }

    static StackSecrets loadOrCreate(Path file, Map<String, String> environment) throws IOException {
        if (!Files.exists(file)) {
            StackFolder.writePrivately(file, Json.bytes(create(environment)));
        }
        StackSecrets kept;
        try {
            kept = Json.MAPPER.readValue(Files.readAllBytes(file), StackSecrets.class);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: restore it, or start afresh with another --dir");
        }
        kept.variables().forEach((name, value) -> {
            if (!environment.getOrDefault(name, value).equals(value)) {
                throw new BadInputException(name + " differs from the value kept in " + file + ": unset it");
            }
        });
        return kept;
    }

    /** As the services read them. */
    Map<String, String> variables() {
        Map<String, String> variables = new LinkedHashMap<>();
        keys.forEach((role, key) -> variables.put(variable(role), key));
        variables.put(CARD_HASH_KEY, cardHashKey);
        return variables;
    }

    @Override
    public String toString() {
        return "Secrets";
    }

    private static StackSecrets create(Map<String, String> environment) {
        Map<String, String> keys = new LinkedHashMap<>();
        for (String role : ROLES) {
            keys.put(role, environment.getOrDefault(variable(role), "weir_" + role + "_" + random()));
        }
        StackSecrets made =
                new StackSecrets(VERSION, keys, environment.getOrDefault(CARD_HASH_KEY, random()), random());
        // The services would refuse these too, but only after they had been kept.
        Set<String> seen = new HashSet<>();
        made.variables().forEach((name, value) -> {
            if (!KEY.matcher(value).matches() || !seen.add(value)) {
                throw new BadInputException(name + " must be 32 or more ASCII characters, and unlike the other keys");
            }
        });
        return made;
    }

    private static String variable(String role) {
        return "WEIR_KEYS_" + role.toUpperCase(Locale.ROOT);
    }

    private static String random() {
        byte[] bytes = new byte[RANDOM_BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
