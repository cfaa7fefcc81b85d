package dev.weir.stack.shop;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.Map;

/** The shop's pages. A real shop would not show a buyer its reasons. */
final class Pages {
    private static final Html NOTHING = new Html("");
    private static final Html REFRESH = new Html("<meta http-equiv=\"refresh\" content=\"2\">");
    private static final Html SLOW_REFRESH = new Html("<meta http-equiv=\"refresh\" content=\"20\">");

    private Pages() {}

    static Html checkout(URI fingerprintService, String sdkKey, String orderId) {
        Html script = Html.fill(
                "<script async src=\"{{url}}/v1/sdk.js\" data-key=\"{{key}}\"></script>",
                Map.of("url", fingerprintService, "key", sdkKey));
        return page("Checkout", script, Html.fill(Html.resource("checkout.html"), Map.of("order", orderId)));
    }

    static Html order(Order order) {
        String id = order.checkout().orderId();
        return switch (order.state()) {
            case PENDING -> {
                String text = "You need not pay again. This page will tell you as soon as we know more.";
                yield page("We have your order, and are confirming it", REFRESH, note(text, id));
            }
            case CANCELLED -> page("We could not take this order", NOTHING, note(String.valueOf(order.failure()), id));
            case CHALLENGED -> {
                Html challenge = Html.fill(Html.resource("challenge.html"), Map.of("id", id));
                yield page("Please confirm with your bank", NOTHING, challenge.plus(decision(order.decision())));
            }
            case HELD -> page("We are checking your order", SLOW_REFRESH, decision(order.decision()));
            case DECLINED -> page("This payment was declined", NOTHING, decision(order.decision()));
            case ACCEPTED -> {
                boolean awaited =
                        order.decision().at("/fingerprint/status").asText().equals("awaited");
                yield page("Thank you for your order", awaited ? REFRESH : NOTHING, decision(order.decision()));
            }
        };
    }

    static Html problem(String text) {
        Html body = Html.fill(
                "<section><p role=\"alert\">{{text}}</p></section><a href=\"/\">Back to the checkout</a>",
                Map.of("text", text));
        return page("That did not work", NOTHING, body);
    }

    private static Html note(String text, String orderId) {
        return Html.fill(
                "<section><p role=\"status\">{{text}}</p><p class=\"hint\" id=\"order\">{{id}}</p></section>",
                Map.of("text", text, "id", orderId));
    }

    private static Html decision(JsonNode decision) {
        JsonNode fingerprint = decision.path("fingerprint");
        Html reasons = NOTHING;
        for (JsonNode reason : decision.path("reasons")) {
            String rule = reason.path("rule").asText();
            reasons = reasons.plus(Html.fill(
                    "<p><code>{{rule}}</code> {{why}}</p>",
                    Map.of("rule", rule, "why", reason.path("description").asText(""))));
        }
        return Html.fill(
                Html.resource("order.html"),
                Map.of(
                        "id", decision.path("id").asText(),
                        "verdict", decision.path("verdict").asText(),
                        "revision", decision.path("revision").asText(),
                        "reasons", orNone(reasons),
                        "actions", words(decision.path("actions")),
                        "device", decision.path("event").path("deviceId").asText("none"),
                        "status", fingerprint.path("status").asText(),
                        "riskScore", fingerprint.path("riskScore").asText("none"),
                        "flags", words(fingerprint.path("flags"))));
    }

    private static Object words(JsonNode array) {
        return orNone(array.valueStream()
                .map(word -> Html.fill("<code>{{word}}</code> ", Map.of("word", word.asText())))
                .reduce(NOTHING, Html::plus));
    }

    private static Object orNone(Html html) {
        return html.equals(NOTHING) ? "none" : html;
    }

    private static Html page(String title, Html head, Html body) {
        return Html.fill(Html.resource("page.html"), Map.of("title", title, "head", head, "body", body));
    }
}
