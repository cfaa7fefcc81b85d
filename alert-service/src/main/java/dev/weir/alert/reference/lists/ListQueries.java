package dev.weir.alert.reference.lists;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.alert.ledger.Owners;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.Caller;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListKey;
import dev.weir.model.merchant.MerchantScope;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads lists. Names and values are in normal form. A read keeps to the scope of the request's caller, and a merchantId
 * narrows it further.
 */
@Singleton
public final class ListQueries {
    private final ReferenceLog log;
    private final Caller caller;
    private final Clock clock;

    /**
     * All lists in one page, and how much of the cap on entries that cover many values is in use: the installation's cap,
     * or the sum of the merchants' if only some are looked at.
     */
    @Schema(name = "Lists")
    public record Overview(
            List<ListSummary> items,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next,

            long wideEntries,
            int maxWideEntries) {}

    /** An entry that covers a value. It is active if an event with that value would match it now. */
    public record Match(@JsonUnwrapped Listed entry, boolean active) {}

    /**
     * Which entries of a list are wanted.
     *
     * @param installation only those of no merchant
     * @param prefix of the values; it counts only with a field
     */
    public record Filter(
            @Nullable String merchantId,
            boolean installation,
            @Nullable Field field,
            String prefix,
            @Nullable Boolean imported) {
        public static Filter of(@Nullable String merchantId) {
            return new Filter(merchantId, false, null, "", null);
        }
    }

    ListQueries(ReferenceLog log, Caller caller, Clock clock) {
        this.log = log;
        this.caller = caller;
        this.clock = clock;
    }

    public Overview overview(@Nullable String merchantId) {
        MerchantScope scope = caller.scope().narrowedTo(merchantId);
        Owners capped = scope.limited() ? Owners.in(scope) : Owners.exactly(null);
        return log.read(sql -> new Overview(
                ListStore.summaries(sql, Owners.in(scope)),
                null,
                ListStore.wideEntries(sql, capped, clock.instant()),
                scope.limited()
                        ? ListLimits.WIDE_OF_A_MERCHANT * scope.merchants().size()
                        : ListLimits.WIDE));
    }

    public Page<Listed> page(String list, Filter filter, Paging paging) {
        ListStore.Search search =
                new ListStore.Search(list, owners(filter), filter.field(), filter.prefix(), filter.imported());
        return log.read(sql -> ListStore.page(sql, search, paging));
    }

    /** Likewise, for the very value that the filter has as its prefix. It may have an entry for each merchant. */
    public Page<Listed> pageOfValue(String list, Filter filter, Paging paging) {
        ListStore.Search search = new ListStore.Search(
                list, owners(filter), filter.field(), ListStore.whole(filter.prefix()), filter.imported());
        return log.read(sql -> ListStore.page(sql, search, paging));
    }

    /** The fields that any list may have, and the caller's own entities that this one has. */
    public List<Field> searchableFields(String list, @Nullable String merchantId) {
        Owners owners = owners(Filter.of(merchantId));
        List<Field> fields = new ArrayList<>(Field.BUILT_IN);
        fields.add(Field.VALUE);
        fields.addAll(log.read(sql -> ListStore.ownEntities(sql, list, owners)));
        return fields;
    }

    /** On any list, ranges, BIN prefixes and mail domains included. */
    public List<Match> matches(Field field, String value) {
        return matches(field, value, null);
    }

    /** Likewise, for the events of one merchant, for which the installation's entries hold too. */
    public List<Match> matches(Field field, String value, @Nullable String merchantId) {
        Owners owners = Owners.in(caller.scope());
        Instant now = clock.instant();
        return log.read(sql -> ListStore.onAnyList(sql, owners, CoveringEntries.of("", field, value))).stream()
                .filter(entry ->
                        merchantId == null || entry.merchantId() == null || merchantId.equals(entry.merchantId()))
                .map(entry -> new Match(entry, entry.hasBegun(now) && !entry.hasExpired(now)))
                .toList();
    }

    /** The entries for that very value, on any list. It takes its scope, as Weir's own work has no caller. */
    public List<Listed> entriesOf(Field field, String value, MerchantScope scope) {
        return log.read(sql -> ListStore.onAnyList(sql, Owners.in(scope), List.of(new ListKey("", field, value))));
    }

    private Owners owners(Filter filter) {
        MerchantScope scope = caller.scope().narrowedTo(filter.merchantId());
        if (!filter.installation()) {
            return Owners.in(scope);
        }
        return scope.limited() ? Owners.NONE : Owners.exactly(null);
    }
}
