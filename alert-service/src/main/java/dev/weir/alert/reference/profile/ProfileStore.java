package dev.weir.alert.reference.profile;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.ledger.TextColumns;
import dev.weir.alert.reference.ReferencePart;
import dev.weir.ledger.Rows;
import dev.weir.ledger.follow.Located;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Keeps the current profiles in the ledger, for the people whom they describe. An empty profile has no row. */
@Singleton
public final class ProfileStore implements ReferencePart {

    /** At every merchant, and at none. */
    public static List<StoredProfile> of(Handle sql, String userId) {
        return sql.select("SELECT json FROM profiles WHERE user_id = ? ORDER BY merchant_id", userId)
                .map(TextColumns.json(StoredProfile.class))
                .list();
    }

    @Override
    public void apply(List<Located<Input>> batch, Handle sql) {
        Map<List<@Nullable Object>, StoredProfile> latest = new HashMap<>();
        for (Located<Input> record : batch) {
            if (record.value() instanceof Input.ProfileWritten written) {
                Instant time = Instant.ofEpochMilli(record.timeMillis());
                latest.put(
                        keyOf(written),
                        new StoredProfile(written.userId(), written.merchantId(), time, written.profile()));
            }
        }
        delete(latest.keySet(), sql);
        latest.values().removeIf(stored -> stored.profile().isEmpty());
        Rows.each(
                sql,
                "INSERT INTO profiles VALUES (?, ?, ?)",
                latest.entrySet(),
                one -> Arrays.asList(one.getKey().get(0), one.getKey().get(1), Json.text(one.getValue())));
    }

    @Override
    public void forget(List<Input> removals, Handle sql) {
        delete(
                removals.stream()
                        .filter(Input.ProfileWritten.class::isInstance)
                        .map(removal -> keyOf((Input.ProfileWritten) removal))
                        .toList(),
                sql);
    }

    private static void delete(Collection<List<@Nullable Object>> keys, Handle sql) {
        Rows.each(sql, "DELETE FROM profiles WHERE user_id = ? AND merchant_id = ?", keys, key -> key);
    }

    private static List<@Nullable Object> keyOf(Input.ProfileWritten written) {
        return Arrays.asList(written.userId(), requireNonNullElse(written.merchantId(), ""));
    }
}
