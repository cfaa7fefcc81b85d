package dev.weir.alert.admin.keys;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.ScopeGuard;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.keys.ApiKeys;
import dev.weir.kit.keys.KeyRecord;
import dev.weir.kit.keys.KeyRing;
import dev.weir.kit.keys.KeyTable;
import dev.weir.model.merchant.MerchantScope;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Lists, issues and revokes keys. An admin reaches only the keys whose scope lies within its own. Another instance may
 * win a race, so the table is asked again after each write.
 */
@Singleton
public final class KeyChanges {
    /** So that one merchant's admin cannot use up the room for keys. */
    static final int MAX_KEYS_OF_A_MERCHANT = 100;

    /** The other services read the same record at the same moment. This covers their being a little slower. */
    private static final Duration SPREADING = Duration.ofMillis(250);

    private final KeyTable table;
    private final Consumer<KeyRecord> log;

    public record NewKey(KeyTable.Key key, String secret) {}

    @Inject
    KeyChanges(KeyRing keys) {
        this(keys.table(), record -> {
            keys.write(record);
            Uninterruptibles.sleepUninterruptibly(SPREADING);
        });
    }

    /** A write to the log must return only once the table has seen it. */
    KeyChanges(KeyTable table, Consumer<KeyRecord> log) {
        this.table = table;
        this.log = log;
    }

    /** By name. */
    public List<KeyTable.Key> list(Caller admin) {
        return table.live().stream()
                .filter(key -> admin.scope().includes(key.scope()))
                .toList();
    }

    public NewKey issue(KeyRequest request, Caller admin) {
        if (!admin.scope().includes(request.scope())) {
            throw ScopeGuard.outOfScope("merchants", "merchants must name only merchants that you are limited to");
        }
        if (admin.scope().limited() && isCrowded(request.scope())) {
            throw ProblemException.conflict(
                    "too_many_keys",
                    "merchants",
                    "a merchant's admin issues no key past its " + MAX_KEYS_OF_A_MERCHANT + "th");
        }
        String secret = ApiKeys.generate(request.role());
        String hash = ApiKeys.hash(secret);
        if (table.named(request.name()).isEmpty() && !table.isFull()) {
            log.accept(KeyRecord.Issue.of(request.name(), request.role(), request.scope(), hash, admin.name()));
        }
        return new NewKey(table.withHash(hash).orElseThrow(() -> whyNotIssued(request.name())), secret);
    }

    public void revoke(String name, Caller admin) {
        KeyTable.Key key = table.named(name)
                .filter(named -> admin.scope().includes(named.scope()))
                .orElseThrow(() -> ProblemException.notFound("no live key has this name"));
        if (!table.isLastAdmin(key)) {
            log.accept(new KeyRecord.Revoked(name, key.hash(), admin.name()));
        }
        if (table.withHash(key.hash()).isPresent()) {
            throw ProblemException.conflict(
                    "last_admin_key", "name", "this is the last admin key; issue another before you revoke it");
        }
    }

    private boolean isCrowded(MerchantScope scope) {
        Multiset<String> keys = HashMultiset.create();
        table.live().forEach(key -> keys.addAll(key.scope().merchants()));
        return scope.merchants().stream().anyMatch(merchantId -> keys.count(merchantId) >= MAX_KEYS_OF_A_MERCHANT);
    }

    private ProblemException whyNotIssued(String name) {
        return table.named(name).isEmpty() && table.isFull()
                ? ProblemException.conflict(
                        "too_many_keys", "name", "at most " + KeyTable.MAX_LIVE_KEYS + " keys may be live")
                : ProblemException.conflict("name_taken", "name", "name belongs to a live key");
    }
}
