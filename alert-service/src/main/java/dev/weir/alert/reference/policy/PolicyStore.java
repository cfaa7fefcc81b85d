package dev.weir.alert.reference.policy;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditTable;
import dev.weir.alert.ledger.TextColumns;
import dev.weir.alert.reference.ReferencePart;
import dev.weir.ledger.follow.Located;
import dev.weir.model.decision.Braked;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import dev.weir.policy.PolicyId;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The versions of all policies in the ledger, for people. The decider has {@link PolicyLog}. */
@Singleton
public final class PolicyStore implements ReferencePart {
    private static final int CHANGES_IN_AUDIT = 20;

    /** @param changes against the version before */
    record Stored(PolicyVersion policy, List<String> changes) {}

    /**
     * A version that brakes made.
     *
     * @param version the new one, which has their rules in shadow
     */
    public record Trip(
            long logOffset, Instant time, @Nullable String merchantId, long version, List<Braked> braked) {}

    /** 0 if there is none yet. */
    static long liveVersion(Handle sql, @Nullable String merchantId) {
        return sql.select(
                        "SELECT coalesce(max(version), 0) FROM policy_versions WHERE merchant_id = ?", key(merchantId))
                .mapTo(Long.class)
                .one();
    }

    static Optional<Stored> find(Handle sql, PolicyId id) {
        return sql.select(
                        "SELECT json FROM policy_versions WHERE merchant_id = ? AND version = ?",
                        key(id.merchantId()),
                        id.version())
                .map(TextColumns.json(Stored.class))
                .findOne();
    }

    /** The version that the record at this offset became. Empty if it lost to another. */
    static Optional<Long> versionAt(Handle sql, long offset) {
        return sql.select("SELECT version FROM policy_versions WHERE log_offset = ?", offset)
                .mapTo(Long.class)
                .findOne();
    }

    static long merchantCount(Handle sql) {
        return sql.select("SELECT count(*) FROM policy_versions WHERE version = 1 AND merchant_id <> ''")
                .mapTo(Long.class)
                .one();
    }

    /** Those that have a policy, in order. */
    static List<String> merchantsAfter(Handle sql, @Nullable String after, int limit) {
        return sql.select(
                        "SELECT merchant_id FROM policy_versions WHERE version = 1 AND merchant_id > ?"
                                + " ORDER BY merchant_id LIMIT ?",
                        key(after),
                        limit)
                .mapTo(String.class)
                .list();
    }

    /** Of all policies, oldest first. */
    public static List<Trip> tripsFrom(Handle sql, long logOffset, int limit) {
        return trips(sql, "log_offset >= ? ORDER BY log_offset", logOffset, limit);
    }

    /** Of one policy, newest first. */
    static List<Trip> tripsOf(Handle sql, @Nullable String merchantId, int limit) {
        return trips(sql, "merchant_id = ? ORDER BY version DESC", key(merchantId), limit);
    }

    private static List<Trip> trips(Handle sql, String condition, Object value, int limit) {
        return sql.select(
                        "SELECT log_offset, json FROM policy_versions WHERE braked AND " + condition + " LIMIT ?",
                        value,
                        limit)
                .map((row, context) -> {
                    PolicyVersion made = Json.read(row.getString(2).getBytes(StandardCharsets.UTF_8), Stored.class)
                            .policy();
                    return new Trip(row.getLong(1), made.time(), made.merchantId(), made.version(), made.braked());
                })
                .list();
    }

    @Override
    public void apply(List<Located<Input>> batch, Handle sql) {
        for (Located<Input> record : batch) {
            if (record.value() instanceof Input.PolicySubmitted submitted) {
                PolicyVersion.after(liveVersion(sql, submitted.merchantId()), submitted, record.timeMillis())
                        .ifPresent(policy -> add(record, policy, sql));
            }
        }
    }

    private static void add(Located<?> record, PolicyVersion policy, Handle sql) {
        PolicyVersion before =
                find(sql, policy.id().previous()).map(Stored::policy).orElse(null);
        Stored stored = new Stored(policy, PolicyChanges.since(before, policy.text(), policy.features()));
        boolean braked = !policy.braked().isEmpty();
        sql.execute(
                "INSERT INTO policy_versions VALUES (?, ?, ?, ?, ?)",
                key(policy.merchantId()),
                policy.version(),
                record.offset(),
                braked,
                Json.text(stored));
        AuditLine line = AuditLine.of(
                record,
                AuditArea.POLICY,
                braked ? "policy.braked" : "policy.applied",
                policy.actor(),
                String.valueOf(policy.version()),
                summary(stored));
        AuditTable.store(sql, List.of(line.forMerchant(policy.merchantId())));
    }

    /** Such as "version 6: Under attack (rule spike changed, thresholds changed)". */
    private static String summary(Stored stored) {
        List<String> changes = stored.changes();
        int unnamed = changes.size() - CHANGES_IN_AUDIT;
        String named = unnamed > 0
                ? String.join(", ", changes.subList(0, CHANGES_IN_AUDIT)) + " and " + unnamed + " more"
                : String.join(", ", changes);
        String comment = stored.policy().comment();
        return stored.policy().id()
                + (comment == null ? "" : ": " + comment)
                + " (" + (changes.isEmpty() ? "no rule, feature or list changed" : named) + ")";
    }

    /** No merchant's id is empty. */
    private static String key(@Nullable String merchantId) {
        return requireNonNullElse(merchantId, "");
    }
}
