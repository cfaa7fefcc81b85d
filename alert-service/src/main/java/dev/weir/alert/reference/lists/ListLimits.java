package dev.weir.alert.reference.lists;

import dev.weir.alert.ledger.Owners;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The caps on lists, and on wide entries: those that cover many values and have not expired, which every part of the job
 * holds in memory. The installation and each merchant have their own, so nobody can use up another's.
 */
final class ListLimits {
    static final int LISTS = 1_000;
    static final int WIDE = 100_000;
    static final int LISTS_OF_A_MERCHANT = 100;
    static final int WIDE_OF_A_MERCHANT = 5_000;

    /** The job could not hold every merchant's full share. Past this number, each still has its reserve. */
    static final int WIDE_OF_ALL_MERCHANTS = 100_000;

    static final int WIDE_RESERVE = 100;

    private static final String WIDE_WORDS = " ranges, BIN prefixes, countries and mail domains that have not expired";

    private ListLimits() {}

    /** Throws a 409 if the entries do not fit. */
    static void requireRoom(
            Handle sql, String list, List<ListEntry> entries, Map<ListKey, Listed> existing, Instant now) {
        Map<@Nullable String, Long> growths = new HashMap<>();
        entries.forEach(entry -> growths.merge(entry.merchantId(), wideGrowth(list, entry, existing, now), Long::sum));
        long ofMerchants = growths.entrySet().stream()
                .filter(growth -> growth.getKey() != null)
                .mapToLong(Map.Entry::getValue)
                .sum();
        boolean crowded =
                ofMerchants > 0 && ListStore.wideEntriesOfMerchants(sql, now) + ofMerchants > WIDE_OF_ALL_MERCHANTS;
        growths.forEach((merchantId, growth) -> {
            requireRoomForList(sql, list, merchantId);
            if (growth > 0) {
                requireWideFit(
                        merchantId, ListStore.wideEntries(sql, Owners.exactly(merchantId), now) + growth, crowded);
            }
        });
    }

    /** By how much writing the entry would change the number of wide entries. */
    static long wideGrowth(String list, ListEntry entry, Map<ListKey, Listed> existing, Instant now) {
        ListKey key = entry.keyIn(list);
        if (!key.coversMany()) {
            return 0;
        }
        Listed before = existing.get(key);
        boolean held = before != null && !before.hasExpired(now);
        boolean holds = entry.validUntil() == null || entry.validUntil().isAfter(now);
        return (holds ? 1L : 0L) - (held ? 1L : 0L);
    }

    private static void requireRoomForList(Handle sql, String list, @Nullable String merchantId) {
        int most = merchantId == null ? LISTS : LISTS_OF_A_MERCHANT;
        if (!ListStore.exists(sql, list, merchantId)
                && ListStore.summaries(sql, Owners.exactly(merchantId)).size() >= most) {
            throw ProblemException.conflict(
                    "too_many_lists",
                    "list",
                    (merchantId == null ? "there are " : "the merchant has ") + number(most) + " lists already");
        }
    }

    private static void requireWideFit(@Nullable String merchantId, long wanted, boolean crowded) {
        if (merchantId == null) {
            if (wanted > WIDE) {
                throw tooWide("the installation's lists hold at most " + number(WIDE));
            }
        } else if (wanted > WIDE_OF_A_MERCHANT) {
            throw tooWide("a merchant's lists hold at most " + number(WIDE_OF_A_MERCHANT));
        } else if (crowded && wanted > WIDE_RESERVE) {
            throw tooWide("the room that merchants share is full, so a merchant's lists hold at most " + WIDE_RESERVE);
        }
    }

    private static ProblemException tooWide(String limit) {
        return ProblemException.conflict(
                "too_many_wide_entries", "value", "nothing was written: " + limit + WIDE_WORDS);
    }

    private static String number(int count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
