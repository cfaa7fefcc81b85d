package dev.weir.kit.geo;

import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class GeoProducer {
    /** Made at start, so that a bad file stops the service and not its first payment. */
    @Produces
    @Singleton
    @Startup
    GeoLookup geoLookup(GeoSettings settings) {
        return GeoLookup.open(settings.databases().orElse(List.of()));
    }
}
