package dev.weir.fingerprint.guard;

import dev.weir.model.event.IpAddresses;
import inet.ipaddr.IPAddress;
import java.util.List;
import java.util.Optional;

/** Finds the address that a request came from. */
final class TrustedProxies {
    private final List<IPAddress> ranges;

    TrustedProxies(List<String> entries) {
        this.ranges = entries.stream().map(TrustedProxies::range).toList();
    }

    /**
     * Each proxy appends its own peer to {@code X-Forwarded-For}, and the client may write what it likes before that.
     * So the client is the first address from the right that is not a trusted proxy.
     *
     * @param forwardedFor the header's lines, in order
     */
    IPAddress clientOf(IPAddress peer, List<String> forwardedFor) {
        IPAddress client = peer;
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        for (int i = hops.length - 1; i >= 0 && trusts(client); i--) {
            Optional<IPAddress> hop = IpAddresses.address(IpAddresses.withoutPort(hops[i].strip()));
            if (hop.isEmpty()) {
                break;
            }
            client = hop.get();
        }
        return client;
    }

    boolean isEmpty() {
        return ranges.isEmpty();
    }

    private boolean trusts(IPAddress address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }

    private static IPAddress range(String entry) {
        return IpAddresses.addressOrRange(entry.strip())
                .orElseThrow(() -> new IllegalArgumentException(
                        "weir.fingerprints.trusted-proxies: '" + entry + "' is no address or CIDR range"));
    }
}
