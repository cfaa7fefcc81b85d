package dev.weir.alert.subject;

import dev.weir.ledger.erasure.Subject;
import dev.weir.model.event.Field;
import java.util.Collection;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What an export would hold, and an erasure would take.
 *
 * @param events with their outcomes
 * @param identifiers the value that was asked for, and those in its events that no other event has. Their profiles and
 *     list entries count as the person's.
 * @param sharedIdentifiers the values in its events that other events have too. Each needs a request of its own.
 * @param identifiersTruncated whether either list was cut to {@link #MAX_LISTED}
 */
public record SubjectPreview(
        int events,
        int comments,
        int profiles,
        int listEntries,
        List<Value> identifiers,
        List<Value> sharedIdentifiers,
        boolean identifiersTruncated) {
    static final int MAX_LISTED = 100;

    /** With a merchant if it means the person only there. */
    @Schema(name = "SubjectValue")
    public record Value(Field field, String value, @Nullable String merchantId) {
        static Value of(Subject subject) {
            return new Value(
                    subject.field(), subject.identity(), subject.where().scope().only());
        }
    }

    static SubjectPreview of(Holdings holdings) {
        return new SubjectPreview(
                holdings.eventCount(),
                holdings.comments(),
                holdings.profiles().size(),
                holdings.listEntries().size(),
                listed(holdings.own().keySet()),
                listed(holdings.shared()),
                Math.max(holdings.own().size(), holdings.shared().size()) > MAX_LISTED);
    }

    private static List<Value> listed(Collection<Subject> values) {
        return values.stream().limit(MAX_LISTED).map(Value::of).toList();
    }
}
