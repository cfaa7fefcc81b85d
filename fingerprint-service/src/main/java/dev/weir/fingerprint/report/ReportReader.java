package dev.weir.fingerprint.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.kit.PlaceholderSettings;
import dev.weir.model.event.IpAddresses;
import dev.weir.model.event.Placeholders;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Validates a posted fingerprint. Throws {@link InvalidInputException}. */
@Singleton
final class ReportReader {
    private static final Set<String> FIELDS =
            Set.of("deviceId", "visitorId", "version", "collectedAt", "signals", "riskScore", "ip");

    private final Placeholders placeholders;

    ReportReader(PlaceholderSettings settings) {
        this.placeholders = new Placeholders(settings.values().orElse(List.of()));
    }

    Report read(JsonNode json) {
        Fields fields = Fields.of(json, FIELDS);
        String deviceId = Fields.required("deviceId", fields.identifier("deviceId"));
        if (placeholders.contains(deviceId)) {
            throw new InvalidInputException(
                    "deviceId",
                    "is a placeholder, which many devices would share; send a random id that the device keeps");
        }
        Map<String, Object> signals = SignalsReader.withinLimits(fields.node("signals"));
        return new Report(
                deviceId,
                unlessPlaceholder(fields.identifier("visitorId")),
                fields.identifier("version"),
                fields.time("collectedAt"),
                fields.integer("riskScore", 0, Fingerprint.MAX_RISK_SCORE),
                address(unlessPlaceholder(fields.identifier("ip"))),
                SignalsReader.read(signals),
                signals);
    }

    private @Nullable String unlessPlaceholder(@Nullable String value) {
        return placeholders.contains(value) ? null : value;
    }

    private static @Nullable String address(@Nullable String ip) {
        return ip == null
                ? null
                : IpAddresses.address(IpAddresses.withoutPort(ip))
                        .orElseThrow(() -> new InvalidInputException("ip", "must be an IPv4 or IPv6 address"))
                        .toCanonicalString();
    }
}
