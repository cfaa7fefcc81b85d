package dev.weir.ledger.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.weir.model.event.Field;

/**
 * A term is a hash of one thing that events are found by. It is stored, so how it is made never changes. Whoever finds an
 * event by a term checks the event itself, so neither a collision nor an outdated posting can mislead.
 */
public final class Terms {
    /** Keeps terms apart from the index's shared shards, which are positive. */
    private static final long TERM_BIT = Long.MIN_VALUE;

    private static final long ENTITY_BIT = 1L << 62;

    /** The bits that choose a shard on the index's upper six levels. */
    private static final long PATH_BITS = (1L << 24) - 1;

    private Terms() {}

    public static long of(Field field, String value) {
        return besideSameText(field.jsonName(), value) | (field.isEntity() ? ENTITY_BIT : 0);
    }

    public static long ofId(String id) {
        return besideSameText("id", id);
    }

    public static long of(String name, String value) {
        return (hash(name + ":" + value) | TERM_BIT) & ~ENTITY_BIT;
    }

    /** For the totals that one merchant's events add to those of another term. */
    public static long within(long term, String merchantId) {
        return of("within " + term, merchantId);
    }

    public static boolean isEntity(long term) {
        return (term & ENTITY_BIT) != 0;
    }

    /** A search tries one text as an id and as every kind of entity, so those terms share their shards. */
    private static long besideSameText(String name, String value) {
        return (of(name, value) & ~PATH_BITS) | (hash(value) & PATH_BITS);
    }

    static long hash(String text) {
        return Hashing.sipHash24().hashBytes(text.getBytes(UTF_8)).asLong();
    }
}
