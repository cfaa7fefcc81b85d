package dev.weir.alert.reference.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.reference.model.ModelLibrary;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.Database;
import dev.weir.model.decision.Braked;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Who changed a policy, when, and how. A merchantId names that merchant's own policy, and null the installation's.
 * Whether a caller may see it is for the route to check.
 */
@Singleton
public final class PolicyHistory {
    private static final int VERSIONS_KEPT_COMPILED = 16;

    private final ReferenceLog log;
    private final Database database;
    private final ModelLibrary models;
    private final Cache<PolicyId, Policy> compiled = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(VERSIONS_KEPT_COMPILED)
            .softValues()
            .build();

    /** The text, and the diff from the version before, are given only when one version is asked for. */
    @Schema(name = "PolicyVersion")
    public record Described(
            @Nullable String merchantId,
            long version,
            Instant time,
            String actor,
            @Nullable String comment,
            List<String> changes,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Braked> braked,
            @Nullable String text,
            @Nullable String diff) {}

    PolicyHistory(ReferenceLog log, Database database, ModelLibrary models) {
        this.models = models;
        this.log = log;
        this.database = database;
    }

    /** Its version is 0 for a merchant that has no policy. */
    public PolicyId liveId(@Nullable String merchantId) {
        return new PolicyId(merchantId, log.read(sql -> PolicyStore.liveVersion(sql, merchantId)));
    }

    /** Empty for a merchant that has no policy. */
    public Optional<PolicyVersion> liveVersion(@Nullable String merchantId) {
        PolicyId id = liveId(merchantId);
        return id.version() == 0 ? Optional.empty() : Optional.of(require(id));
    }

    /** Throws a 404 for a merchant that has no policy. */
    public Described live(@Nullable String merchantId) {
        PolicyId id = liveId(merchantId);
        if (id.version() == 0) {
            throw ProblemException.notFound("that merchant has no policy of its own");
        }
        return version(id);
    }

    /** Empty if there is none, or if this release refuses its text. */
    public Optional<Policy> livePolicy(@Nullable String merchantId) {
        return policy(liveId(merchantId));
    }

    /** The installation's. */
    public Optional<Policy> livePolicy() {
        return livePolicy(null);
    }

    /** The lists that the live policy declares. */
    public List<String> liveLists(@Nullable String merchantId) {
        return livePolicy(merchantId).map(Policy::lists).orElse(List.of());
    }

    /** The installation's. */
    public List<String> liveLists() {
        return liveLists(null);
    }

    /** Empty for version 0, or if this release refuses the text. */
    public Optional<Policy> policy(PolicyId id) {
        Policy known = compiled.getIfPresent(id);
        if (known != null || id.version() == 0) {
            return Optional.ofNullable(known);
        }
        Optional<Policy> policy = require(id).compile(models.source());
        policy.ifPresent(valid -> compiled.put(id, valid));
        return policy;
    }

    /** The brakes that tripped in up to so many versions, newest first. */
    public List<Braked> trips(@Nullable String merchantId, int limit) {
        return log.read(sql -> PolicyStore.tripsOf(sql, merchantId, limit)).stream()
                .flatMap(trip -> trip.braked().stream())
                .toList();
    }

    public Described version(PolicyId id) {
        PolicyStore.Stored stored = stored(id);
        String text = stored.policy().text();
        long number = id.version();
        String before = number == 1 ? "" : require(id.previous()).text();
        return describe(stored, text, PolicyChanges.diff("version " + (number - 1), before, "version " + number, text));
    }

    /** Newest first. */
    public Page<Described> versions(@Nullable String merchantId, Paging paging) {
        long newest = liveId(merchantId).version();
        String after = paging.after();
        if (after != null && !after.matches("[0-9]{1,18}")) {
            throw Paging.wrongCursor();
        }
        long first = after == null ? newest : Math.min(newest, Long.parseLong(after) - 1);
        List<String> numbers = LongStream.iterate(first, number -> number > 0, number -> number - 1)
                .limit(paging.limit() + 1L)
                .mapToObj(String::valueOf)
                .toList();
        return paging.page(
                numbers,
                page -> page.stream()
                        .map(number -> describe(stored(new PolicyId(merchantId, Long.parseLong(number))), null, null))
                        .toList());
    }

    /** The live version of each merchant in the scope that has a policy, in the order of their ids. */
    public Page<Described> ofMerchants(MerchantScope scope, Paging paging) {
        String after = paging.after();
        List<String> merchants = scope.limited()
                ? scope.merchants().stream()
                        .filter(id -> (after == null || id.compareTo(after) > 0)
                                && liveId(id).version() > 0)
                        .toList()
                : log.read(sql -> PolicyStore.merchantsAfter(sql, after, paging.limit() + 1));
        return paging.page(
                merchants,
                page -> page.stream()
                        .map(merchantId -> describe(stored(liveId(merchantId)), null, null))
                        .toList());
    }

    public PolicyVersion require(PolicyId id) {
        return stored(id).policy();
    }

    /** A version never changes, so only its absence needs a ledger that has caught up. */
    private PolicyStore.Stored stored(PolicyId id) {
        return database.read(sql -> PolicyStore.find(sql, id))
                .or(() -> log.read(sql -> PolicyStore.find(sql, id)))
                .orElseThrow(() -> ProblemException.notFound("the policy has no such version"));
    }

    private static Described describe(PolicyStore.Stored stored, @Nullable String text, @Nullable String diff) {
        PolicyVersion policy = stored.policy();
        return new Described(
                policy.merchantId(),
                policy.version(),
                policy.time(),
                policy.actor(),
                policy.comment(),
                stored.changes(),
                policy.braked(),
                text,
                diff);
    }
}
