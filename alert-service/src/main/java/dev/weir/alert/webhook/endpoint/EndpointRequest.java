package dev.weir.alert.webhook.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.request.Identifier;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.net.TargetUrl;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.CardNumbers;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A request to register an endpoint. Once made, it has a format. */
public record EndpointRequest(
        @Schema(examples = "https://shop.example/hooks/weir")
        String url,

        @Schema(description = "By default, what the URL suggests") @Nullable
        Format format,

        @Schema(description = "By default review and block", maxItems = MAX_FILTER_VALUES) @Nullable
        List<Verdict> verdicts,

        @Schema(description = "Types of event, such as login; by default all", maxItems = MAX_FILTER_VALUES) @Nullable
        List<String> events,

        @Schema(
                description = "Any but webhook.test; by default decision.created and decision.revised",
                maxItems = MAX_FILTER_VALUES)
        @Nullable
        List<Notice.Type> types,

        @Schema(description = "The signing secret of a DingTalk or Feishu bot") @Nullable
        String secret,

        @Nullable String description,

        @Schema(description = "The one merchant that it hears of; by default all") @Identifier @Nullable
        String merchantId) {
    private static final int MAX_FILTER_VALUES = 100;

    public EndpointRequest {
        format = requireNonNullElse(format, Format.usualFor(TargetUrl.parse(url)));
        description = CardNumbers.maskedOrNull(description);
        events = events == null
                ? null
                : events.stream().map(EndpointRequest::eventType).distinct().toList();
        if (types != null && types.contains(Notice.Type.TEST)) {
            throw new InvalidInputException("types", "must not name webhook.test, which every endpoint gets");
        }
        if (secret != null && !format.takesSecret()) {
            throw new InvalidInputException("secret", "may be given only for the formats dingtalk and feishu");
        }
    }

    public Subscription subscription() {
        Subscription usual = Subscription.DEFAULT;
        return new Subscription(
                requireNonNullElse(verdicts, usual.verdicts()),
                requireNonNullElse(events, usual.events()),
                requireNonNullElse(types, usual.types()));
    }

    /** The URL may hold a token. */
    @Override
    public String toString() {
        return "an endpoint at " + TargetUrl.parse(url).origin();
    }

    private static String eventType(String name) {
        if (Stream.of(Notice.Type.values()).anyMatch(type -> type.jsonName().equalsIgnoreCase(name))) {
            throw new InvalidInputException(
                    "events", "names types of event, such as login; decision.created and its like go in types");
        }
        try {
            return name.equals(Subscription.EVERY_EVENT) ? name : NormalForms.type(name);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("events", e.problem());
        }
    }
}
