package dev.weir.fingerprint.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.event.IpAddresses;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.util.Map;
import java.util.Set;

/** Validates a posted fingerprint. Throws {@link InvalidInputException}. */
final class ReportReader {
    private static final Set<String> FIELDS =
            Set.of("deviceId", "visitorId", "version", "collectedAt", "signals", "riskScore", "ip");

    private ReportReader() {}

    static Report read(JsonNode json) {
        Fields fields = Fields.of(json, FIELDS);
        String deviceId = Fields.required("deviceId", fields.identifier("deviceId"));
        String ip = fields.identifier("ip");
        if (ip != null && IpAddresses.address(ip).isEmpty()) {
            throw new InvalidInputException("ip", "must be an IPv4 or IPv6 address");
        }
        Map<String, Object> signals = SignalsReader.withinLimits(fields.node("signals"));
        return new Report(
                deviceId,
                fields.identifier("visitorId"),
                fields.identifier("version"),
                fields.time("collectedAt"),
                fields.integer("riskScore", 0, Fingerprint.MAX_RISK_SCORE),
                ip,
                SignalsReader.read(signals),
                signals);
    }
}
