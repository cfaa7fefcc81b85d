package dev.weir.fingerprint.score;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Coarse on purpose: an iPad calls itself a Mac, and an Android phone showing a desktop site calls itself Linux. */
enum SystemFamily {
    WINDOWS("Win", "Windows"),
    APPLE("Mac|iPhone|iPad|iPod", "Mac OS X", "iOS"),
    LINUX("Linux|Android", "Android", "Linux", "Ubuntu", "Fedora", "Debian", "Chrome OS");

    private final Pattern platformStart;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
    private final Set<String> systems;

    SystemFamily(String platformStart, String... systems) {
        this.platformStart = Pattern.compile(platformStart);
        this.systems = Set.of(systems);
    }

    /** Whether a user agent's system and {@code navigator.platform} are both known, and differ. */
    static boolean disagree(String os, String platform) {
        Optional<SystemFamily> claimed = Arrays.stream(values())
                .filter(family -> family.systems.contains(os))
                .findFirst();
        Optional<SystemFamily> actual = Arrays.stream(values())
                .filter(family -> family.platformStart.matcher(platform).lookingAt())
                .findFirst();
        return claimed.isPresent() && actual.isPresent() && !claimed.equals(actual);
    }
}
