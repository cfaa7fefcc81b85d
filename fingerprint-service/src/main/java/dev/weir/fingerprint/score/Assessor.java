package dev.weir.fingerprint.score;

import dev.weir.fingerprint.score.UserAgents.Agent;
import dev.weir.model.event.Geo;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which flags a report raises. What is unknown raises none. Safe on any thread. */
public final class Assessor {
    private static final Duration MAX_CLOCK_SKEW = Duration.ofMinutes(10);
    private static final Pattern SOFTWARE_RENDERER = Pattern.compile(
            "SwiftShader|llvmpipe|softpipe|Mesa OffScreen|Microsoft Basic Render|Software Renderer",
            Pattern.CASE_INSENSITIVE);

    private final UserAgents userAgents = new UserAgents();
    private final CountryZones countryZones = new CountryZones();
    private final Clock clock;

    public Assessor(Clock clock) {
        this.clock = clock;
    }

    public Assessment assess(Signals signals, @Nullable Instant collectedAt, Reporter reporter, @Nullable Geo geo) {
        Instant now = clock.instant();
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        raiseIf(signals.driven(), Flag.AUTOMATION, flags);
        raiseIf(signals.emulator(), Flag.EMULATOR, flags);
        raiseIf(signals.hooked(), Flag.HOOKED, flags);
        raiseIf(signals.rooted(), Flag.ROOTED, flags);
        String renderer = signals.renderer();
        raiseIf(renderer != null && SOFTWARE_RENDERER.matcher(renderer).find(), Flag.SOFTWARE_RENDERING, flags);
        raiseIf(collectedAt != null && isSkewed(collectedAt, now, reporter), Flag.CLOCK_SKEW, flags);
        if (!signals.nativeApp()) {
            judgeBrowser(signals, reporter, flags);
        }
        if (geo != null) {
            String zone = signals.timeZone();
            String country = geo.country();
            boolean elsewhere = zone != null && country != null && countryZones.disagree(zone, country, now);
            raiseIf(elsewhere, Flag.TIME_ZONE_MISMATCH, flags);
            raiseIf(Boolean.TRUE.equals(geo.anonymous()), Flag.ANONYMOUS_IP, flags);
        }
        return new Assessment(flags);
    }

    private void judgeBrowser(Signals signals, Reporter reporter, Set<Flag> flags) {
        Agent inPage = parse(signals.userAgent());
        Agent inHeader = null;
        if (reporter instanceof Reporter.Device device) {
            String header = device.userAgentHeader();
            inHeader = parse(header);
            raiseIf(signals.equals(Signals.NONE), Flag.NO_SIGNALS, flags);
            // Every browser's agent starts so, and no HTTP library's does.
            boolean browser = header != null && (header.startsWith("Mozilla/") || header.startsWith("Opera/"));
            raiseIf(!browser, Flag.NOT_A_BROWSER, flags);
            raiseIf(
                    inPage != null && inHeader != null && inPage.contradicts(inHeader),
                    Flag.USER_AGENT_MISMATCH,
                    flags);
        }
        raiseIf(
                (inPage != null && inPage.isHeadless()) || (inHeader != null && inHeader.isHeadless()),
                Flag.HEADLESS,
                flags);
        Agent claimed = inPage == null ? inHeader : inPage;
        String platform = signals.platform();
        raiseIf(
                claimed != null && platform != null && SystemFamily.disagree(claimed.os(), platform),
                Flag.PLATFORM_MISMATCH,
                flags);
    }

    /** A relayed report may have waited in a queue, so only a time in the future counts against it. */
    private static boolean isSkewed(Instant collectedAt, Instant now, Reporter reporter) {
        return collectedAt.isAfter(now.plus(MAX_CLOCK_SKEW))
                || (reporter instanceof Reporter.Device && collectedAt.isBefore(now.minus(MAX_CLOCK_SKEW)));
    }

    private @Nullable Agent parse(@Nullable String userAgent) {
        return userAgent == null ? null : userAgents.parse(userAgent);
    }

    private static void raiseIf(boolean condition, Flag flag, Set<Flag> flags) {
        if (condition) {
            flags.add(flag);
        }
    }
}
