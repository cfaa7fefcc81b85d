package dev.weir.fingerprint.score;

import java.util.Locale;

/**
 * What can be held against a device. A sign of a machine reaches 70 alone. The signs that honest people also show
 * (a remote desktop, a wrong clock, travel, a VPN) stay below it even all together.
 */
public enum Flag {
    AUTOMATION(70),
    HEADLESS(70),
    EMULATOR(70),
    HOOKED(70),
    NOT_A_BROWSER(50),
    USER_AGENT_MISMATCH(35),
    PLATFORM_MISMATCH(35),
    ROOTED(30),
    SOFTWARE_RENDERING(25),
    NO_SIGNALS(20),
    ANONYMOUS_IP(15),
    CLOCK_SKEW(10),
    TIME_ZONE_MISMATCH(10);

    private final int weight;

    Flag(int weight) {
        this.weight = weight;
    }

    public int weight() {
        return weight;
    }

    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
