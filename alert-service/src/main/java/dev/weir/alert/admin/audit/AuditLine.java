package dev.weir.alert.admin.audit;

import dev.weir.alert.index.TimeOrder;
import dev.weir.index.follow.Located;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.model.json.Json;
import dev.weir.model.log.Engine;
import java.time.Instant;

/**
 * One change, derived from its record on a topic.
 *
 * @param subject what was changed: a list's or a key's name, a version, an endpoint's or an alert's id
 * @param count how many entries or alerts the line stands for
 */
public record AuditLine(
        String id,
        Instant time,
        AuditArea area,
        String action,
        String actor,
        String subject,
        String summary,
        int count) {
    /** The actor of what Weir does by itself. */
    public static final String WEIR = Engine.ACTOR;

    public static AuditLine of(
            Located<?> record, AuditArea area, String action, String actor, String subject, String summary) {
        String place = record.topic() + "/" + TimeOrder.floor(record.position().offset());
        return new AuditLine(
                TimeOrder.id(record.timeMillis(), place),
                Instant.ofEpochMilli(record.timeMillis()),
                area,
                action,
                actor,
                subject,
                summary,
                1);
    }

    public AuditLine counting(int newCount) {
        return new AuditLine(id, time, area, action, actor, subject, summary, newCount);
    }

    /** Writing it again replaces it. */
    public void writeTo(Commands out) {
        out.add("HSET", RedisKeys.AUDIT_LINES, id, Json.bytes(this));
        out.add("ZADD", RedisKeys.audit(area.jsonName()), 0, id);
    }
}
