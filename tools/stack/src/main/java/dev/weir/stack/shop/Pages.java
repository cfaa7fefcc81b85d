package dev.weir.stack.shop;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.Map;

/** The shop's pages. A real shop would not show a buyer its reasons. */
final class Pages {
    private static final Html NOTHING = new Html("");
    private static final Html REFRESH = new Html("<meta http-equiv=\"refresh\" content=\"2\">");

    private Pages() {}

    static Html checkout(URI fingerprintService, String sdkKey) {
        Html script = Html.fill(
                "<script async src=\"{{url}}/v1/sdk.js\" data-key=\"{{key}}\"></script>",
                Map.of("url", fingerprintService, "key", sdkKey));
        return page("Checkout", script, new Html(Html.resource("checkout.html")));
    }

    static Html order(JsonNode decision) {
        JsonNode fingerprint = decision.path("fingerprint");
        String verdict = decision.path("verdict").asText();
        String status = fingerprint.path("status").asText("pending");
        String title = switch (verdict) {
            case "allow" -> "Thank you for your order";
            case "block" -> "This payment was declined";
            default -> "We are checking your order";
        };
        Html reasons = NOTHING;
        for (JsonNode reason : decision.path("reasons")) {
            String rule = reason.path("rule").asText();
            reasons = reasons.plus(Html.fill(
                    "<p><code>{{rule}}</code> {{why}}</p>",
                    Map.of("rule", rule, "why", reason.path("description").asText(""))));
        }
        Html flags = NOTHING;
        for (JsonNode flag : fingerprint.path("flags")) {
            flags = flags.plus(Html.fill("<code>{{flag}}</code> ", Map.of("flag", flag.asText())));
        }
        Html body = Html.fill(
                Html.resource("order.html"),
                Map.of(
                        "id", decision.path("id").asText(),
                        "verdict", verdict,
                        "revision", decision.path("revision").asText("none yet"),
                        "reasons", orNone(reasons),
                        "device", decision.path("event").path("deviceId").asText("none"),
                        "status", status,
                        "riskScore", fingerprint.path("riskScore").asText("none"),
                        "flags", orNone(flags)));
        boolean open = status.equals("pending") || status.equals("awaited");
        return page(title, open ? REFRESH : NOTHING, body);
    }

    static Html problem(String text) {
        Html body = Html.fill(
                "<section><p role=\"alert\">{{text}}</p></section><a href=\"/\">Back to the checkout</a>",
                Map.of("text", text));
        return page("That did not work", NOTHING, body);
    }

    private static Object orNone(Html html) {
        return html.equals(NOTHING) ? "none" : html;
    }

    private static Html page(String title, Html head, Html body) {
        return Html.fill(Html.resource("page.html"), Map.of("title", title, "head", head, "body", body));
    }
}
