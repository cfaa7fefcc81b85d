package dev.weir.fingerprint.score;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.ibm.icu.util.TimeZone;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;

/** The time zones of each country. The JDK knows the zones' rules, and ICU knows their countries. */
final class CountryZones {
    private final Map<String, ZoneRules> rulesByZone = ZoneId.getAvailableZoneIds().stream()
            .collect(toUnmodifiableMap(zone -> zone, zone -> ZoneId.of(zone).getRules()));
    private final Map<String, List<String>> zonesByCountry =
            TimeZone.getAvailableIDs(TimeZone.SystemTimeZoneType.ANY, null, null).stream()
                    .filter(rulesByZone::containsKey)
                    .collect(groupingBy(TimeZone::getRegion));

    /**
     * Whether no clock in the country shows the zone's time now. Offsets are compared and not names, because a device
     * in Vienna is often set to Berlin. An unknown zone or country contradicts nothing.
     */
    boolean disagree(String zone, String country, Instant now) {
        ZoneRules claimed = rulesByZone.get(zone);
        List<String> local = zonesByCountry.get(country);
        if (claimed == null || local == null) {
            return false;
        }
        ZoneOffset offset = claimed.getOffset(now);
        return local.stream()
                .map(rulesByZone::get)
                .noneMatch(rules -> rules.getOffset(now).equals(offset));
    }
}
