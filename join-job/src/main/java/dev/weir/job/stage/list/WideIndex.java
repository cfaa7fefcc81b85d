package dev.weir.job.stage.list;

import dev.weir.model.event.Field;
import dev.weir.model.event.IpAddresses;
import dev.weir.model.event.NormalForms;
import dev.weir.model.list.ListKey;
import inet.ipaddr.IPAddress;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One owner's wide entries. A look-up costs one hash probe for each prefix length in use, however many there are. */
final class WideIndex {
    /** The leading bits of an address of one family. */
    private record Network(int addressBits, int prefixBits, BigInteger prefix) {
        static Network of(BigInteger address, int addressBits, int prefixBits) {
            return new Network(addressBits, prefixBits, address.shiftRight(addressBits - prefixBits));
        }
    }

    private record Text(Field field, String value) {}

    private final Map<Object, Map<ListKey, Listing>> byPattern = new HashMap<>();
    private final Map<Integer, Integer> rangesByPrefixBits = new TreeMap<>();

    boolean isEmpty() {
        return byPattern.isEmpty();
    }

    /** It must not have an entry with that key. */
    void add(Listing listing) {
        Object pattern = patternOf(listing.key());
        byPattern.computeIfAbsent(pattern, unused -> new HashMap<>(2)).put(listing.key(), listing);
        if (pattern instanceof Network network) {
            rangesByPrefixBits.merge(network.prefixBits(), 1, Integer::sum);
        }
    }

    @Nullable
    Listing remove(ListKey key) {
        Object pattern = patternOf(key);
        Map<ListKey, Listing> listings = byPattern.get(pattern);
        Listing removed = listings == null ? null : listings.remove(key);
        if (listings == null || removed == null) {
            return null;
        }
        if (listings.isEmpty()) {
            byPattern.remove(pattern);
        }
        if (pattern instanceof Network network) {
            rangesByPrefixBits.computeIfPresent(network.prefixBits(), (bits, count) -> count == 1 ? null : count - 1);
        }
        return removed;
    }

    /** Adds the entries of one field that cover a value. */
    void find(Field field, String value, long timeMillis, List<ListKey> found) {
        for (Object pattern : patternsCovering(field, value)) {
            for (Listing listing : byPattern.getOrDefault(pattern, Map.of()).values()) {
                if (listing.matchesAt(timeMillis)) {
                    found.add(listing.key());
                }
            }
        }
    }

    private List<Object> patternsCovering(Field field, String value) {
        List<Object> patterns = new ArrayList<>();
        switch (field.kind()) {
            case COUNTRY -> patterns.add(new Text(field, value));
            case EMAIL_DOMAIN ->
                NormalForms.withParents(value).forEach(domain -> patterns.add(new Text(field, domain)));
            case BIN -> {
                for (int length = 1; length <= value.length(); length++) {
                    patterns.add(new Text(field, value.substring(0, length)));
                }
            }
            case IP -> {
                if (!rangesByPrefixBits.isEmpty()) {
                    IpAddresses.address(value).ifPresent(address -> addNetworks(patterns, address));
                }
            }
            default -> {}
        }
        return patterns;
    }

    private void addNetworks(List<Object> patterns, IPAddress address) {
        BigInteger value = address.getValue();
        for (int prefixBits : rangesByPrefixBits.keySet()) {
            if (prefixBits < address.getBitCount()) {
                patterns.add(Network.of(value, address.getBitCount(), prefixBits));
            }
        }
    }

    /** A range that does not parse can only come from a foreign writer. As text it matches nothing. */
    private static Object patternOf(ListKey key) {
        Optional<IPAddress> range =
                key.field().equals(Field.IP) ? IpAddresses.addressOrRange(key.value()) : Optional.empty();
        return range.filter(IPAddress::isPrefixed)
                .<Object>map(r -> Network.of(r.getValue(), r.getBitCount(), r.getNetworkPrefixLength()))
                .orElseGet(() -> new Text(key.field(), key.value()));
    }
}
