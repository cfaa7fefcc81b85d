package dev.weir.kit.keys;

import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.Role;
import dev.weir.model.merchant.MerchantScope;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The live keys, as a function of the keys topic alone. One thread applies records; any thread may read. */
public final class KeyTable {
    public static final int MAX_LIVE_KEYS = 20_000;

    public record Key(String name, Role role, MerchantScope scope, String hash, String issuedBy, Instant issuedAt)
            implements Caller {
        public boolean runsInstallation() {
            return role == Role.ADMIN && !scope.limited();
        }
    }

    private final Map<String, Key> liveByHash = new ConcurrentHashMap<>();
    private final Map<String, Key> liveByName = new ConcurrentHashMap<>();
    private final Set<String> everIssued = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String cardKeyCheck;

    /** Returns whether the record took effect. */
    public boolean apply(KeyRecord record, long timeMillis) {
        if (record instanceof KeyRecord.Issue issued) {
            return issue(issued, Instant.ofEpochMilli(timeMillis));
        }
        if (record instanceof KeyRecord.Revoked revoked) {
            Key key = liveByHash.get(revoked.hash());
            return key != null
                    && !isLastAdmin(key)
                    && liveByHash.remove(key.hash(), key)
                    && liveByName.remove(key.name(), key);
        }
        if (record instanceof KeyRecord.CardKeyChecked checked && cardKeyCheck == null) {
            cardKeyCheck = checked.check();
            return true;
        }
        return false;
    }

    /** A new first key replaces the old one. A key that was revoked or replaced never comes back. */
    private boolean issue(KeyRecord.Issue issued, Instant time) {
        Optional<Key> holder = named(issued.name());
        boolean first = issued.name().equals(issued.role().jsonName());
        if (wasIssued(issued.hash()) || (!first && (holder.isPresent() || isFull()))) {
            return false;
        }
        everIssued.add(issued.hash());
        Key key = new Key(issued.name(), issued.role(), issued.scope(), issued.hash(), issued.actor(), time);
        liveByHash.put(key.hash(), key);
        liveByName.put(key.name(), key);
        holder.ifPresent(replaced -> liveByHash.remove(replaced.hash()));
        return true;
    }

    public Optional<Key> withHash(String hash) {
        return Optional.ofNullable(liveByHash.get(hash));
    }

    public Optional<Key> named(String name) {
        return Optional.ofNullable(liveByName.get(name));
    }

    /** By name. */
    public List<Key> live() {
        return liveByHash.values().stream()
                .sorted(Comparator.comparing(Key::name))
                .toList();
    }

    /** A merchant's admin does not count, as it could not run the installation. */
    public boolean isLastAdmin(Key key) {
        return key.runsInstallation()
                && liveByHash.values().stream().noneMatch(other -> other.runsInstallation() && !other.equals(key));
    }

    public boolean isFull() {
        return liveByHash.size() >= MAX_LIVE_KEYS;
    }

    boolean wasIssued(String hash) {
        return everIssued.contains(hash);
    }

    Optional<String> cardKeyCheck() {
        return Optional.ofNullable(cardKeyCheck);
    }
}
