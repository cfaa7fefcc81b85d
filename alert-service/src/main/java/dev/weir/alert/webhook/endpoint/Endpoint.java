package dev.weir.alert.webhook.endpoint;

import dev.weir.alert.webhook.format.Destination;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.net.TargetUrl;
import dev.weir.model.merchant.MerchantScope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An endpoint as its changes so far have left it. */
public record Endpoint(
        EndpointChange.Registered registered,
        Instant createdAt,
        EndpointChange.@Nullable Rotated rotated,
        EndpointChange.@Nullable OverlapEnded overlapEnded,
        EndpointChange.@Nullable Disabled disabled) {

    public String id() {
        return registered.endpointId();
    }

    public @Nullable String merchantId() {
        return registered.merchantId();
    }

    /** It sees what a key with this scope sees. */
    public MerchantScope scope() {
        return MerchantScope.ofNullable(merchantId());
    }

    public Format format() {
        return registered.format();
    }

    public boolean enabled() {
        return disabled == null;
    }

    public @Nullable String sealedSecret() {
        return rotated == null ? registered.sealedSecret() : rotated.sealedSecret();
    }

    /** Null unless the previous secret signs at that time. */
    public @Nullable Instant overlapEnd(Instant now) {
        if (rotated == null || rotated.sealedPrevious() == null || !now.isBefore(rotated.previousUntil())) {
            return null;
        }
        boolean ended = overlapEnded != null && overlapEnded.previousUntil().equals(rotated.previousUntil());
        return ended ? null : rotated.previousUntil();
    }

    public TargetUrl url(Sealer sealer) {
        return TargetUrl.parse(sealer.open(id(), registered.sealedUrl()));
    }

    public Destination destination(Sealer sealer, Instant now) {
        List<String> secrets = new ArrayList<>();
        String current = sealedSecret();
        if (current != null) {
            secrets.add(sealer.open(id(), current));
        }
        if (rotated != null && rotated.sealedPrevious() != null && overlapEnd(now) != null) {
            secrets.add(sealer.open(id(), rotated.sealedPrevious()));
        }
        return new Destination(url(sealer), secrets);
    }
}
