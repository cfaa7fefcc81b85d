package dev.weir.files.feed;

import dev.weir.model.event.IpAddresses;
import inet.ipaddr.IPAddress;
import java.util.List;
import java.util.stream.Stream;

/**
 * Addresses that never cross the internet. Firewall feeds list them, but a gateway behind a proxy may report one for
 * every customer, and blocking it would block them all.
 */
final class PrivateRanges {
    private static final List<IPAddress> RANGES = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.168.0.0/16",
                    "::/127",
                    "fc00::/7",
                    "fe80::/10")
            .map(PrivateRanges::parse)
            .toList();

    private PrivateRanges() {}

    static boolean overlap(String addressOrRange) {
        IPAddress value = parse(addressOrRange);
        return RANGES.stream().anyMatch(range -> range.contains(value) || value.contains(range));
    }

    private static IPAddress parse(String text) {
        return IpAddresses.addressOrRange(text).orElseThrow();
    }
}
