package dev.weir.alert.webhook.net;

import dev.weir.model.event.IpAddresses;
import inet.ipaddr.IPAddress;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;

/** Which addresses a webhook may go to: public ones over TLS, and the ranges that the operator allows. */
public final class AddressRules {
    public static final String SETTING = "WEIR_WEBHOOKS_ALLOWED_RANGES";

    /** Special-purpose and multicast ranges, and one that Azure keeps for its hosts. */
    private static final List<IPAddress> SPECIAL = ranges(List.of(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "168.63.129.16/32",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20"));

    private static final List<IPAddress> GLOBAL_UNICAST_V6 = ranges(List.of("2000::/3"));
    private static final List<IPAddress> STANDS_FOR_V4 = ranges(List.of("64:ff9b::/96"));

    private final List<IPAddress> allowed;

    public AddressRules(List<String> allowedRanges) {
        this.allowed = ranges(allowedRanges);
    }

    /** Why a webhook may not go there, if it may not. */
    public Optional<String> refusal(InetAddress target, boolean secure) {
        IPAddress address = reached(target);
        if (within(allowed, address)) {
            return Optional.empty();
        }
        if (within(SPECIAL, address) || (address.isIPv6() && !within(GLOBAL_UNICAST_V6, address))) {
            return Optional.of("leads to an address that is not public; to allow it, add its range to " + SETTING);
        }
        return secure ? Optional.empty() : Optional.of("must use https, unless its address is in " + SETTING);
    }

    /** A mapped or NAT64 address is judged as the IPv4 address that it reaches. */
    private static IPAddress reached(InetAddress target) {
        byte[] bytes = target.getAddress();
        if (bytes.length == IPv4Address.BYTE_COUNT) {
            return new IPv4Address(bytes);
        }
        IPv6Address address = new IPv6Address(bytes);
        return address.isIPv4Mapped() || within(STANDS_FOR_V4, address) ? address.getEmbeddedIPv4Address() : address;
    }

    private static boolean within(List<IPAddress> ranges, IPAddress address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }

    private static List<IPAddress> ranges(List<String> texts) {
        return texts.stream()
                .map(text -> IpAddresses.addressOrRange(text.strip())
                        .orElseThrow(() -> new IllegalArgumentException(
                                SETTING + " must list CIDR ranges such as 10.1.0.0/16, but holds " + text)))
                .toList();
    }
}
