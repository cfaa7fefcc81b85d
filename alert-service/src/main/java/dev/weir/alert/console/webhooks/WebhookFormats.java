package dev.weir.alert.console.webhooks;

import dev.weir.alert.console.web.Links;
import dev.weir.alert.webhook.api.DeliveryView;
import dev.weir.alert.webhook.api.EndpointView;
import dev.weir.alert.webhook.endpoint.Subscription;
import io.quarkus.qute.TemplateExtension;

/** What the templates ask of endpoints and deliveries. */
@TemplateExtension
final class WebhookFormats {
    private WebhookFormats() {}

    static String href(EndpointView endpoint) {
        return Links.with(Links.WEBHOOKS + "/endpoint", "id", endpoint.id());
    }

    static boolean hearsOfDecisions(EndpointView endpoint) {
        return new Subscription(endpoint.verdicts(), endpoint.events(), endpoint.types()).hearsOfDecisions();
    }

    static long waiting(EndpointView endpoint) {
        return endpoint.pending() - endpoint.failing();
    }

    /** "Pending" would hide that attempts have failed, and "failed" that there will be no more. */
    static String stage(DeliveryView delivery) {
        return switch (delivery.status()) {
            case PENDING -> delivery.failures() == 0 ? "waiting" : "failing";
            case DELIVERED -> "delivered";
            case FAILED -> "given up";
        };
    }

    static String tone(DeliveryView delivery) {
        return stage(delivery).equals("failing") ? "failed" : delivery.status().jsonName();
    }
}
