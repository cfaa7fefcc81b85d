package dev.weir.model.event;

import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses addresses and CIDR ranges. A host name is never looked up, and no shorthand is guessed at. */
public final class IpAddresses {
    private static final int MAPPED_PREFIX_BITS = 96;
    private static final int CLIENT_PREFIX_BITS = 64;
    private static final Pattern BRACKETED = Pattern.compile("\\[(.+)](?::[0-9]{1,5})?");
    private static final Pattern IPV4_WITH_PORT = Pattern.compile("([0-9.]+):[0-9]{1,5}");
    private static final IPAddressStringParameters STRICT = strict();

    private IpAddresses() {}

    /** One address. An IPv4 address written as IPv6 becomes IPv4. */
    public static Optional<IPAddress> address(String text) {
        return text.contains("/") ? Optional.empty() : addressOrRange(text);
    }

    /** Servers and proxies often give a peer as {@code 192.0.2.1:61598} or {@code [2001:db8::7]:443}. */
    public static String withoutPort(String text) {
        Matcher endpoint = (text.startsWith("[") ? BRACKETED : IPV4_WITH_PORT).matcher(text);
        return endpoint.matches() ? endpoint.group(1) : text;
    }

    /** The /64 of an IPv6 address. Anything else stays as it is. */
    static String client(String address) {
        return address.indexOf(':') < 0
                ? address
                : address(address)
                        .filter(IPAddress::isIPv6)
                        .map(v6 -> v6.toPrefixBlock(CLIENT_PREFIX_BITS).toCanonicalString())
                        .orElse(address);
    }

    /** A range has its prefix length and no host bits. A range of one address is that address. */
    public static Optional<IPAddress> addressOrRange(String text) {
        IPAddress parsed = new IPAddressString(text, STRICT).getAddress();
        if (parsed == null) {
            return Optional.empty();
        }
        Integer prefix = parsed.getNetworkPrefixLength();
        int bits = prefix == null ? parsed.getBitCount() : prefix;
        IPAddress first = parsed.getLower().withoutPrefixLength();
        if (first.isIPv6() && bits >= MAPPED_PREFIX_BITS && first.toIPv6().isIPv4Mapped()) {
            first = first.toIPv6().getEmbeddedIPv4Address();
            bits -= MAPPED_PREFIX_BITS;
        }
        return Optional.of(bits == first.getBitCount() ? first : first.toPrefixBlock(bits));
    }

    private static IPAddressStringParameters strict() {
        IPAddressStringParameters.Builder options = new IPAddressStringParameters.Builder()
                .allowEmpty(false)
                .allowAll(false)
                .allowSingleSegment(false)
                .allowPrefixOnly(false)
                .allowMask(false)
                .allow_inet_aton(false)
                .setRangeOptions(RangeParameters.NO_RANGE);
        // 010.0.0.1 is octal to some programs and decimal to others.
        options.getIPv4AddressParametersBuilder().allowLeadingZeros(false).allowBinary(false);
        options.getIPv6AddressParametersBuilder()
                .allowZone(false)
                .allowBase85(false)
                .allowBinary(false);
        return options.toParams();
    }
}
