package dev.weir.alert.webhook;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How webhooks are sent. */
@ConfigMapping(prefix = "weir.webhooks")
public interface WebhookSettings {
    /** CIDR ranges that webhooks may go to although they are not public. Only these may be reached without TLS. */
    Optional<List<String>> allowedRanges();

    /** How long one attempt may take, from looking up the host to the end of the reply. From 1 s to 5 min. */
    @WithDefault("15s")
    Duration timeout();
}
