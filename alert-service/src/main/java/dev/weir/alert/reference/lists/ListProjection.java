package dev.weir.alert.reference.lists;

import dev.weir.alert.reference.ReferencePart;
import dev.weir.index.follow.Located;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Input;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Indexes list entries. Expired ones stay until they are removed, as a record of what matched. */
@Singleton
final class ListProjection implements ReferencePart {
    private final RedisStore redis;
    private final ListStore store;

    ListProjection(RedisStore redis, ListStore store) {
        this.redis = redis;
        this.store = store;
    }

    @Override
    public void apply(List<Located<Input>> batch, Commands out) {
        Map<ListKey, Listed> entries = store.find(batch.stream()
                .flatMap(record -> Stream.ofNullable(keyOf(record.value())))
                .toList());
        ListAudit audit = new ListAudit(redis, out);
        Set<String> lists = new HashSet<>();
        for (Located<Input> record : batch) {
            if (record.value() instanceof Input.ListEntryWritten written) {
                Listed before = entries.get(written.key());
                Listed entry = Listed.of(written, record.timeMillis(), before);
                entries.put(entry.key(), entry);
                lists.add(entry.list());
                write(entry, out);
                audit.written(record, entry, before);
            } else if (record.value() instanceof Input.ListEntryDeleted deleted) {
                Listed entry = entries.remove(deleted.key());
                if (entry != null) {
                    remove(entry, out);
                    audit.removed(record, entry, deleted.actor());
                }
            }
        }
        audit.finish();
        if (!lists.isEmpty()) {
            out.add("SADD", RedisKeys.LISTS, lists);
        }
    }

    private static @Nullable ListKey keyOf(Input input) {
        if (input instanceof Input.ListEntryWritten written) {
            return written.key();
        }
        return input instanceof Input.ListEntryDeleted deleted ? deleted.key() : null;
    }

    private static void write(Listed entry, Commands out) {
        ListKey key = entry.key();
        String member = ListStore.member(key);
        out.add("HSET", RedisKeys.list(key.list()), member, Json.bytes(entry));
        out.add("ZADD", RedisKeys.listOrder(key.list(), entry.imported()), 0, member);
        out.add("ZREM", RedisKeys.listOrder(key.list(), !entry.imported()), member);
        if (key.coversMany()) {
            Instant until = entry.validUntil();
            out.add(
                    "ZADD",
                    RedisKeys.WIDE_ENTRIES,
                    until == null ? "+inf" : until.toEpochMilli(),
                    ListStore.wideMember(key));
        }
    }

    private static void remove(Listed entry, Commands out) {
        ListKey key = entry.key();
        out.add("HDEL", RedisKeys.list(key.list()), ListStore.member(key));
        out.add("ZREM", RedisKeys.listOrder(key.list(), entry.imported()), ListStore.member(key));
        out.add("ZREM", RedisKeys.WIDE_ENTRIES, ListStore.wideMember(key));
    }
}
