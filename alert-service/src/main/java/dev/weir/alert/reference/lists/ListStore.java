package dev.weir.alert.reference.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.alert.index.Chunks;
import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.index.Stored;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListKey;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the lists from the index. */
@Singleton
final class ListStore {
    private static final Comparator<String> BYTE_ORDER =
            Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);
    private static final int LISTS_PER_ROUND = 500;

    private final RedisStore redis;

    ListStore(RedisStore redis) {
        this.redis = redis;
    }

    /** An entry's name within its list. */
    static String member(Field field, String value) {
        return field.jsonName() + "\t" + value;
    }

    static String member(ListKey key) {
        return member(key.field(), key.value());
    }

    static String wideMember(ListKey key) {
        return key.list() + "\t" + member(key);
    }

    private List<String> names() {
        return redis.call("SMEMBERS", RedisKeys.LISTS).texts().stream().sorted().toList();
    }

    boolean exists(String list) {
        return redis.call("EXISTS", RedisKeys.list(list)).number() > 0;
    }

    /** The lists that have entries, by name. */
    List<ListSummary> summaries() {
        List<ListSummary> summaries = new ArrayList<>();
        for (List<String> round : Chunks.of(names(), LISTS_PER_ROUND)) {
            Commands sizes = new Commands();
            round.forEach(
                    name -> sizes.add("HLEN", RedisKeys.list(name)).add("ZCARD", RedisKeys.listOrder(name, true)));
            Iterator<Reply> replies = redis.callAll(sizes).iterator();
            round.forEach(name -> summaries.add(new ListSummary(
                    name, replies.next().number(), replies.next().number())));
        }
        return summaries.stream().filter(list -> list.entries() > 0).toList();
    }

    Map<ListKey, Listed> find(Collection<ListKey> keys) {
        Commands reads = new Commands();
        keys.stream()
                .collect(
                        Collectors.groupingBy(ListKey::list, Collectors.mapping(ListStore::member, Collectors.toSet())))
                .forEach((list, members) -> reads.add("HMGET", RedisKeys.list(list), members));
        Map<ListKey, Listed> found = new HashMap<>();
        for (Reply reply : redis.callAll(reads)) {
            Stored.all(reply.items(), Listed.class).forEach(entry -> found.put(entry.key(), entry));
        }
        return found;
    }

    /** In the order of field and value, among the members that begin with the prefix. */
    Page<Listed> page(String list, String prefix, @Nullable Boolean imported, Paging paging) {
        String after = paging.after();
        String from = after != null && BYTE_ORDER.compare(after, prefix) >= 0 ? "(" + after : "[" + prefix;
        // No byte of UTF-8 is 0xFF, so this lies above whatever begins with the prefix.
        byte[] until = ("(" + prefix + " ").getBytes(UTF_8);
        until[until.length - 1] = (byte) 0xFF;
        Commands ranges = new Commands();
        for (boolean origin : imported == null ? List.of(false, true) : List.of(imported)) {
            ranges.add("ZRANGEBYLEX", RedisKeys.listOrder(list, origin), from, until, "LIMIT", 0, paging.limit() + 1);
        }
        List<String> members = redis.callAll(ranges).stream()
                .flatMap(reply -> reply.texts().stream())
                .distinct()
                .sorted(BYTE_ORDER)
                .toList();
        return paging.page(
                members,
                page -> page.isEmpty()
                        ? List.of()
                        : Stored.all(
                                redis.call("HMGET", RedisKeys.list(list), page).items(), Listed.class));
    }

    /** The entries on all lists that cover many values and have not expired. */
    long wideEntries(Instant now) {
        return redis.call("ZCOUNT", RedisKeys.WIDE_ENTRIES, "(" + now.toEpochMilli(), "+inf")
                .number();
    }
}
