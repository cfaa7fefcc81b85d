package dev.weir.model.merchant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.model.decision.Decision;
import dev.weir.model.json.Json;
import java.util.Set;

/**
 * A decision as a merchant may see it. The installation's features, models, profiles and lists draw on other merchants,
 * so of its rules only the fact that they fired is left. The fingerprint is the device's, and a merchant's own rules
 * may read it too. Fields are kept by name: a new one stays hidden until it is named here. Whether the event is in the
 * scope at all is for the caller to check.
 */
public final class MerchantView {
    static final String HIDDEN_ERROR = "the rule failed";

    private static final Set<String> WHOLE = Set.of(
            "type",
            "id",
            "time",
            "status",
            "revision",
            "verdict",
            "score",
            "actions",
            "policyVersion",
            "event",
            "fingerprint",
            "link",
            "linked",
            "ignored",
            "truncated",
            "erased",
            "merchantPolicyVersion",
            "merchantScore",
            "merchantFeatures");
    private static final Set<String> OF_A_RULE = Set.of("rule", "description", "then", "score", "actions");

    private MerchantView() {}

    public static Decision of(Decision decision, MerchantScope scope) {
        return scope.limited() ? Json.read(of(Json.bytes(decision), scope), Decision.class) : decision;
    }

    /** For the JSON of a decision or of an imported event. A scope that is not limited gets the same array back. */
    public static byte[] of(byte[] json, MerchantScope scope) {
        if (!scope.limited()) {
            return json;
        }
        ObjectNode seen = Json.MAPPER.createObjectNode();
        Json.read(json, ObjectNode.class).forEachEntry((name, value) -> {
            switch (name) {
                case "reasons", "shadow" ->
                    seen.putArray(name)
                            .addAll(value.valueStream()
                                    .map(MerchantView::reason)
                                    .toList());
                case "skipped", "lists" ->
                    seen.putArray(name)
                            .addAll(value.valueStream()
                                    .filter(MerchantView::isMerchants)
                                    .toList());
                case "features", "profile" -> seen.putObject(name);

                default -> {
                    if (WHOLE.contains(name)) {
                        seen.set(name, value);
                    }
                }
            }
        });
        return Json.bytes(seen);
    }

    private static boolean isMerchants(JsonNode part) {
        return part.hasNonNull("merchantId");
    }

    /** An error may quote a value. */
    private static JsonNode reason(JsonNode reason) {
        if (isMerchants(reason)) {
            return reason;
        }
        boolean failed = reason.hasNonNull("error");
        ObjectNode seen = ((ObjectNode) reason).retain(OF_A_RULE);
        seen.putObject("values");
        return failed ? seen.put("error", HIDDEN_ERROR) : seen;
    }
}
