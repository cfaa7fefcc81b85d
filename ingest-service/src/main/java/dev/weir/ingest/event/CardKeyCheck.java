package dev.weir.ingest.event;

import dev.weir.kit.keys.Secrets;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;

/** Makes a missing card hash key stop the service, and not its first payment. */
@Startup
@Singleton
final class CardKeyCheck {
    CardKeyCheck(Secrets secrets) {
        secrets.cardHashKey();
    }
}
