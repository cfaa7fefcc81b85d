package dev.weir.alert.reference.policy;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditTable;
import dev.weir.alert.ledger.TextColumns;
import dev.weir.alert.reference.ReferencePart;
import dev.weir.ledger.follow.Located;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The versions of the policy in the ledger, for people. The decider has {@link PolicyLog}. */
@Singleton
final class PolicyStore implements ReferencePart {
    /** 0 if there is none yet. */
    static long liveVersion(Handle sql) {
        return sql.select("SELECT coalesce(max(version), 0) FROM policy_versions")
                .mapTo(Long.class)
                .one();
    }

    static Optional<PolicyVersion> find(Handle sql, long version) {
        return sql.select("SELECT json FROM policy_versions WHERE version = ?", version)
                .map(TextColumns.json(PolicyVersion.class))
                .findOne();
    }

    /** The version that the record at this offset became. Empty if it lost to another. */
    static Optional<Long> versionAt(Handle sql, long offset) {
        return sql.select("SELECT version FROM policy_versions WHERE log_offset = ?", offset)
                .mapTo(Long.class)
                .findOne();
    }

    @Override
    public void apply(List<Located<Input>> batch, Handle sql) {
        for (Located<Input> record : batch) {
            if (record.value() instanceof Input.PolicySubmitted) {
                PolicyVersion.after(liveVersion(sql), record.value(), record.timeMillis())
                        .ifPresent(policy -> add(record, policy, sql));
            }
        }
    }

    private static void add(Located<?> record, PolicyVersion policy, Handle sql) {
        sql.execute(
                "INSERT INTO policy_versions VALUES (?, ?, ?)", policy.version(), record.offset(), Json.text(policy));
        String number = String.valueOf(policy.version());
        String summary = "version " + number + (policy.comment() == null ? "" : ": " + policy.comment());
        AuditTable.store(
                sql,
                List.of(AuditLine.of(record, AuditArea.POLICY, "policy.applied", policy.actor(), number, summary)));
    }
}
