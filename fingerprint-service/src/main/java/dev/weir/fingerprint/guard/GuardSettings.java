package dev.weir.fingerprint.guard;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "weir.fingerprints")
public interface GuardSettings {
    /**
     * The origins whose pages may post, such as {@code https://shop.example.com}, {@code https://*.example.com} or
     * {@code http://localhost:*}. By default no page may.
     */
    Optional<List<String>> allowedOrigins();

    /** The addresses or CIDR ranges of the proxies whose {@code X-Forwarded-For} is believed. By default none. */
    Optional<List<String>> trustedProxies();

    /** Reports a minute from one IPv4 address or IPv6 /64 with the sdk key. A carrier puts thousands behind one. */
    @WithDefault("6000")
    int addressLimit();

    /** Reports a minute for one device id with the sdk key. */
    @WithDefault("120")
    int deviceLimit();

    /** Bytes a day that one address or /48 may add to the log with the sdk key. A browser's report adds about 500. */
    @WithDefault("64M")
    MemorySize addressBytes();

    /** Bytes a day that all addresses together may add. It bounds what strangers can put on Kafka's disks. */
    @WithDefault("2G")
    MemorySize totalBytes();
}
