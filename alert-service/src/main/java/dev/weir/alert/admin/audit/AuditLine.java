package dev.weir.alert.admin.audit;

import com.google.common.base.Splitter;
import dev.weir.ledger.follow.Located;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.log.Engine;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One change, derived from its record on a topic.
 *
 * @param id its time and its record's place, so that ids sort by time
 * @param subject what was changed: a list's or a key's name, a version, an endpoint's or an alert's id
 * @param count how many entries or alerts the line stands for
 * @param merchants whose it is; null if it is the installation's, which no limited scope covers
 */
public record AuditLine(
        String id,
        Instant time,
        AuditArea area,
        String action,
        String actor,
        String subject,
        String summary,
        int count,
        @Nullable List<String> merchants) {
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
                1,
                null);
    }

    static String firstIdAt(long timeMillis) {
        return String.format(Locale.ROOT, "%015d/", Math.max(0, timeMillis));
    }

    /** The summaries of lists and alerts hold listed values, reasons and comments, which can be about a person. */
    boolean canBePersonal() {
        return area == AuditArea.LISTS || area == AuditArea.ALERTS;
    }

    public AuditLine withoutPersonalDetails() {
        return canBePersonal() ? saying("(details expired or erased)") : this;
    }

    AuditLine saying(String other) {
        return new AuditLine(id, time, area, action, actor, subject, other, count, merchants);
    }

    public AuditLine counting(int newCount) {
        return new AuditLine(id, time, area, action, actor, subject, summary, newCount, merchants);
    }

    /** For a record that makes several lines. The first is part 0. */
    public AuditLine asPart(int part) {
        return part == 0
                ? this
                : new AuditLine(id + "/" + part, time, area, action, actor, subject, summary, count, merchants);
    }

    /** The id of part 0 of the same record: its time, topic and offset. */
    static String idOfFirstPart(String id) {
        return Splitter.on('/').splitToStream(id).limit(3).collect(Collectors.joining("/"));
    }

    /** It sorts after the ids of that record's parts, and before any other record's. */
    static String idAfterAllParts(String idOfFirstPart) {
        return idOfFirstPart + "/~";
    }

    /** Null for the installation. */
    public AuditLine forMerchant(@Nullable String merchantId) {
        return forMerchants(merchantId == null ? List.of() : List.of(merchantId));
    }

    /** None for the installation. */
    public AuditLine forMerchants(Collection<String> ids) {
        List<String> sorted = ids.isEmpty() ? null : ids.stream().sorted().toList();
        return new AuditLine(id, time, area, action, actor, subject, summary, count, sorted);
    }

    public AuditEntry about(List<EventKey> events) {
        return new AuditEntry(this, events, null);
    }

    public AuditEntry about(Field field, String value) {
        return new AuditEntry(this, List.of(), AuditEntry.entity(field, value));
    }
}
