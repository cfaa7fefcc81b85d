package dev.weir.alert.webhook.api;

import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.net.TargetUrl;
import dev.weir.alert.webhook.outbox.EndpointRow;
import dev.weir.model.decision.Verdict;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint as users see it, without its secrets.
 *
 * @param url without its query; for a chat, whose path is a token too, the origin alone
 * @param previousSecretUntil while the secret from before a rotation signs too
 * @param failing those of the pending deliveries at which an attempt has failed
 * @param failed the deliveries that were given up
 */
public record EndpointView(
        String id,
        String url,
        @Nullable String merchantId,
        Format format,
        @Nullable String description,
        List<Verdict> verdicts,
        List<String> events,
        List<Notice.Type> types,
        boolean enabled,
        @Nullable String disabledReason,
        Instant createdAt,
        String createdBy,
        @Nullable Instant previousSecretUntil,
        long pending,
        long failing,
        long failed) {

    static EndpointView of(Endpoint endpoint, TargetUrl url, EndpointRow row, Instant now) {
        EndpointChange.Registered registered = endpoint.registered();
        boolean chat = endpoint.format().isChat() || Format.usualFor(url).isChat();
        return new EndpointView(
                endpoint.id(),
                url.origin() + (chat ? "/…" : url.path() + (url.query() == null ? "" : "?…")),
                endpoint.merchantId(),
                endpoint.format(),
                registered.description(),
                registered.subscription().verdicts(),
                registered.subscription().events(),
                registered.subscription().types(),
                endpoint.enabled(),
                endpoint.disabled() == null ? null : endpoint.disabled().reason(),
                endpoint.createdAt(),
                registered.actor(),
                endpoint.overlapEnd(now),
                row.pending(),
                row.failing(),
                row.failed());
    }
}
