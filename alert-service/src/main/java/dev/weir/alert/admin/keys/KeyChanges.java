package dev.weir.alert.admin.keys;

import dev.weir.kit.http.ProblemException;
import dev.weir.kit.keys.ApiKeys;
import dev.weir.kit.keys.KeyRecord;
import dev.weir.kit.keys.KeyTable;
import java.util.function.Consumer;

/** Issues and revokes keys. Another instance may win a race, so the table is asked again after each write. */
final class KeyChanges {
    private final KeyTable table;
    private final Consumer<KeyRecord> log;

    record NewKey(KeyTable.Key key, String secret) {}

    /** A write to the log must return only once the table has seen it. */
    KeyChanges(KeyTable table, Consumer<KeyRecord> log) {
        this.table = table;
        this.log = log;
    }

    NewKey issue(KeyRequest request, String actor) {
        String secret = ApiKeys.generate(request.role());
        String hash = ApiKeys.hash(secret);
        if (table.named(request.name()).isEmpty() && !table.isFull()) {
            log.accept(new KeyRecord.Issued(request.name(), request.role(), hash, actor));
        }
        return new NewKey(table.withHash(hash).orElseThrow(() -> whyNotIssued(request.name())), secret);
    }

    void revoke(String name, String actor) {
        KeyTable.Key key = table.named(name).orElseThrow(() -> ProblemException.notFound("no live key has this name"));
        if (!table.isLastAdmin(key)) {
            log.accept(new KeyRecord.Revoked(name, key.hash(), actor));
        }
        if (table.withHash(key.hash()).isPresent()) {
            throw ProblemException.conflict(
                    "last_admin_key", "name", "this is the last admin key; issue another before you revoke it");
        }
    }

    private ProblemException whyNotIssued(String name) {
        return table.named(name).isEmpty() && table.isFull()
                ? ProblemException.conflict(
                        "too_many_keys", "name", "at most " + KeyTable.MAX_LIVE_KEYS + " keys may be live")
                : ProblemException.conflict("name_taken", "name", "name belongs to a live key");
    }
}
