package dev.weir.stack.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.BadInputException;
import dev.weir.cli.client.StackClient;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** The gateway's side of a checkout: the only place that holds the gateway key. */
record ShopGateway(StackClient ingest) {
    private static final Map<String, String> PRICES = Map.of("mug", "14.00", "kettle", "89.00", "machine", "1450.00");

    /** Returns the order's id. */
    String pay(String encodedForm, String ip) {
        Map<String, String> form = decode(encodedForm);
        String price = PRICES.get(form.getOrDefault("item", ""));
        if (price == null) {
            throw new BadInputException("item must be one that the shop sells");
        }
        String id = "order_" + UUID.randomUUID();
        String email = form.getOrDefault("email", "");
        ingest.post(
                "/v1/transactions",
                Map.of(
                        "id", id,
                        "amount", price,
                        "baseAmount", price,
                        "currency", "USD",
                        "merchantId", "sample-shop",
                        "userId", email,
                        "email", email,
                        "cardId", form.getOrDefault("card", ""),
                        "ip", ip,
                        "deviceId", form.getOrDefault("weirDeviceId", "")));
        return id;
    }

    JsonNode decision(String orderId) {
        return ingest.get("/v1/transactions/" + StackClient.encode(orderId));
    }

    private static Map<String, String> decode(String encoded) {
        Map<String, String> form = new HashMap<>();
        try {
            for (String pair : encoded.split("&", -1)) {
                String[] parts = pair.split("=", 2);
                form.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
            }
        } catch (IllegalArgumentException e) {
            throw new BadInputException("the form is not URL-encoded");
        }
        return form;
    }
}
