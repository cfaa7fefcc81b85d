package dev.weir.alert.admin.audit;

import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line, with the events or the listed value by which a search and an erasure find it. */
public record AuditEntry(
        AuditLine line, List<EventKey> events, @Nullable String entity) {

    public AuditEntry counting(int count) {
        return new AuditEntry(line.counting(count), events, entity);
    }

    /** All spellings of one mailbox are one entity, and so are the addresses of one IPv6 client. */
    static String entity(Field field, String value) {
        return field.jsonName() + " " + field.identity(value);
    }
}
