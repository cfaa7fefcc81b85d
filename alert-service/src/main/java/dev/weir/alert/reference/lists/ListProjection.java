package dev.weir.alert.reference.lists;

import dev.weir.alert.reference.ReferencePart;
import dev.weir.ledger.follow.Located;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Stores list entries. Expired ones stay as a record of what matched, until the log drops them. */
@Singleton
final class ListProjection implements ReferencePart {
    @Override
    public void apply(List<Located<Input>> batch, Handle sql) {
        Map<ListKey, Listed> stored = ListStore.find(
                sql,
                batch.stream()
                        .flatMap(record -> Stream.ofNullable(keyOf(record.value())))
                        .toList());
        Map<ListKey, Listed> entries = new HashMap<>(stored);
        ListAudit audit = new ListAudit(sql);
        for (Located<Input> record : batch) {
            if (record.value() instanceof Input.ListEntryWritten written) {
                Listed before = entries.get(written.key());
                Listed entry = Listed.of(written, record.timeMillis(), before);
                entries.put(entry.key(), entry);
                audit.written(record, entry, before);
            } else if (record.value() instanceof Input.ListEntryDeleted deleted) {
                Listed entry = entries.remove(deleted.key());
                if (entry != null) {
                    audit.removed(record, entry, deleted.actor());
                }
            }
        }
        ListStore.replace(sql, stored, entries);
        audit.store();
    }

    @Override
    public void forget(List<Input> removals, Handle sql) {
        List<ListKey> keys = removals.stream()
                .flatMap(removal -> Stream.ofNullable(keyOf(removal)))
                .toList();
        ListStore.replace(sql, ListStore.find(sql, keys), Map.of());
    }

    private static @Nullable ListKey keyOf(Input input) {
        if (input instanceof Input.ListEntryWritten written) {
            return written.key();
        }
        return input instanceof Input.ListEntryDeleted deleted ? deleted.key() : null;
    }
}
