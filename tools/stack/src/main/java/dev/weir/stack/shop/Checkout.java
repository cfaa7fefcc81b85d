package dev.weir.stack.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * What the buyer submitted.
 *
 * @param orderId made when the page was drawn, so that a second click or a resent form brings the same one
 */
record Checkout(String orderId, String price, String email, String card, String deviceId) {
    private static final Pattern ORDER_ID = Pattern.compile("order_[0-9a-f-]{36}");
    private static final Map<String, String> PRICES = Map.of("mug", "14.00", "kettle", "89.00", "machine", "1450.00");

    static String newOrderId() {
        return "order_" + UUID.randomUUID();
    }

    static Checkout read(String encodedForm) {
        Map<String, String> form = decode(encodedForm);
        String orderId = form.getOrDefault("order", "");
        String price = PRICES.get(form.getOrDefault("item", ""));
        if (price == null || !ORDER_ID.matcher(orderId).matches()) {
            throw unreadable();
        }
        return new Checkout(
                orderId,
                price,
                form.getOrDefault("email", ""),
                form.getOrDefault("card", ""),
                form.getOrDefault("weirDeviceId", ""));
    }

    /** The device does not count, as the SDK may have loaded between two clicks. */
    boolean buysTheSameAs(Checkout other) {
        return price.equals(other.price) && email.equals(other.email) && card.equals(other.card);
    }

    /** The body for POST /v1/transactions. */
    Map<String, String> payment(String ip) {
        return Map.of(
                "id", orderId,
                "amount", price,
                "baseAmount", price,
                "currency", "USD",
                "merchantId", "sample-shop",
                "userId", email,
                "email", email,
                "cardId", card,
                "ip", ip,
                "deviceId", deviceId);
    }

    private static Map<String, String> decode(String encoded) {
        Map<String, String> form = new HashMap<>();
        try {
            for (String pair : encoded.split("&", -1)) {
                String[] parts = pair.split("=", 2);
                form.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
            }
        } catch (IllegalArgumentException e) {
            throw unreadable();
        }
        return form;
    }

    private static Refusal unreadable() {
        return new Refusal(422, "The form could not be read. Please fill it in again.");
    }
}
