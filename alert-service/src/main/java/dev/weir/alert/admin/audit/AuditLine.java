package dev.weir.alert.admin.audit;

import dev.weir.ledger.follow.Located;
import dev.weir.model.log.Engine;
import java.time.Instant;
import java.util.Locale;

/**
 * One change, derived from its record on a topic.
 *
 * @param id its time and its record's place, so that ids sort by time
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
        return new AuditLine(
                firstIdAt(record.timeMillis())
                        + String.format(Locale.ROOT, "%s/%015d", record.topic(), record.offset()),
                Instant.ofEpochMilli(record.timeMillis()),
                area,
                action,
                actor,
                subject,
                summary,
                1);
    }

    static String firstIdAt(long timeMillis) {
        return String.format(Locale.ROOT, "%015d/", timeMillis);
    }

    /** The summaries of lists and alerts hold listed values, reasons and comments, which can be about a person. */
    AuditLine withoutPersonalDetails() {
        return area == AuditArea.LISTS || area == AuditArea.ALERTS
                ? new AuditLine(id, time, area, action, actor, subject, "(details expired)", count)
                : this;
    }

    public AuditLine counting(int newCount) {
        return new AuditLine(id, time, area, action, actor, subject, summary, newCount);
    }
}
