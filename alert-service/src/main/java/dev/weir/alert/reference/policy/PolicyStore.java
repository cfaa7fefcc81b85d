package dev.weir.alert.reference.policy;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.index.Stored;
import dev.weir.alert.reference.ReferencePart;
import dev.weir.index.follow.Located;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The versions of the policy in the index, numbered from the log as the job numbers them. */
@Singleton
public final class PolicyStore implements ReferencePart {
    private final RedisStore redis;

    PolicyStore(RedisStore redis) {
        this.redis = redis;
    }

    /** 0 if there is none yet. */
    public long liveVersion() {
        return redis.call("GET", RedisKeys.POLICY_VERSION).number();
    }

    public Optional<PolicyVersion> live() {
        return find(liveVersion());
    }

    public Optional<PolicyVersion> find(long version) {
        return Stored.one(redis.call("GET", RedisKeys.policy(version)), PolicyVersion.class);
    }

    /** The version that the record at this offset became, or 0 if it lost to another. */
    long versionAt(long offset) {
        return redis.call("HGET", RedisKeys.POLICY_OFFSETS, offset).number();
    }

    @Override
    public void apply(List<Located<Input>> batch, Commands out) {
        long live = liveVersion();
        for (Located<Input> record : batch) {
            if (record.value() instanceof Input.PolicySubmitted policy && policy.appliesTo(live)) {
                live++;
                Instant time = Instant.ofEpochMilli(record.timeMillis());
                PolicyVersion version = new PolicyVersion(
                        live, time, policy.actor(), policy.comment(), policy.text(), policy.features());
                out.add("SET", RedisKeys.policy(live), Json.bytes(version));
                out.add("SET", RedisKeys.POLICY_VERSION, live);
                out.add("HSET", RedisKeys.POLICY_OFFSETS, record.position().offset(), live);
                String summary = "version " + live + (policy.comment() == null ? "" : ": " + policy.comment());
                AuditLine.of(record, AuditArea.POLICY, "policy.applied", policy.actor(), String.valueOf(live), summary)
                        .writeTo(out);
            }
        }
    }
}
