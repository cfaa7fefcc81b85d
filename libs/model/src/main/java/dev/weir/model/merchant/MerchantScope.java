package dev.weir.model.merchant;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Whose data somebody may reach: everybody's, or only that of some merchants. What has no merchant is the
 * installation's, and so lies outside every limited scope.
 *
 * @param limited false for {@link #ALL}
 * @param merchants sorted, and empty unless it is limited. A limited scope without any covers nothing.
 */
public record MerchantScope(boolean limited, Set<String> merchants) {
    public static final MerchantScope ALL = new MerchantScope(false, Set.of());

    /** A search reads each merchant's part of the index, so their number is bounded. */
    public static final int MAX_MERCHANTS = 100;

    public MerchantScope {
        merchants = Collections.unmodifiableSet(new TreeSet<>(merchants));
    }

    public static MerchantScope of(Collection<String> merchants) {
        return new MerchantScope(true, Set.copyOf(merchants));
    }

    /** That one merchant, or all if there is none, as for a filter or a webhook endpoint. */
    public static MerchantScope ofNullable(@Nullable String merchantId) {
        return merchantId == null ? ALL : of(Set.of(merchantId));
    }

    public boolean covers(@Nullable String merchantId) {
        return !limited || (merchantId != null && merchants.contains(merchantId));
    }

    @JsonIgnore
    public boolean isEmpty() {
        return limited && merchants.isEmpty();
    }

    public boolean includes(MerchantScope other) {
        return !limited || (other.limited && merchants.containsAll(other.merchants));
    }

    /** What is left under a filter. A merchant outside the scope leaves nothing, like one that does not exist. */
    public MerchantScope narrowedTo(@Nullable String merchantId) {
        if (merchantId == null) {
            return this;
        }
        return of(covers(merchantId) ? Set.of(merchantId) : Set.of());
    }

    /** Its merchant, if it has exactly one. */
    public @Nullable String only() {
        return merchants.size() == 1 ? merchants.iterator().next() : null;
    }
}
