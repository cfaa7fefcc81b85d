package dev.weir.ledger.erasure;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Field;
import dev.weir.model.log.Wire;
import dev.weir.model.merchant.MerchantScope;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * What the control topic holds of requests about a person. Only {@link Begun} names them, and {@link Finished} takes its
 * place. The others stay for ever, so that a ledger ends the same from whichever backup it starts.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonSubTypes({
    @JsonSubTypes.Type(value = ErasureRecord.Begun.class, name = "subject-erasure-begun.v1"),
    @JsonSubTypes.Type(value = ErasureRecord.OfEvents.class, name = "subject-events-erased.v1"),
    @JsonSubTypes.Type(value = ErasureRecord.OfAuditLines.class, name = "subject-audit-lines-erased.v1"),
    @JsonSubTypes.Type(value = ErasureRecord.Finished.class, name = "subject-erasure-finished.v1"),
    @JsonSubTypes.Type(value = ErasureRecord.Exported.class, name = "subject-exported.v1")
})
public sealed interface ErasureRecord {
    String KEY_PREFIX = "subject/";

    default String key() {
        return KEY_PREFIX + UUID.randomUUID();
    }

    /** How much an erasure takes. The list entries that it keeps are those it was not asked to remove. */
    record Counts(int events, int comments, int profiles, int listEntries, int listEntriesKept) {}

    /**
     * From here on the erasure will happen, whichever instance has to finish it.
     *
     * @param reach whose profiles, list entries and audit lines it may take
     * @param until what comes from this time on is the person's ordinary future
     */
    record Begun(
            String id, Subject subject, MerchantScope reach, Instant until, boolean lists, String actor, Counts counts)
            implements ErasureRecord {
        public Begun {
            requireNonNull(id, "id");
            requireNonNull(subject, "subject");
            requireNonNull(reach, "reach");
            requireNonNull(until, "until");
            requireNonNull(actor, "actor");
            requireNonNull(counts, "counts");
        }

        @Override
        public String key() {
            return KEY_PREFIX + id;
        }

        public Finished finished(CardHasher key) {
            return new Finished(
                    id, subject.field(), flipSeal(subject.terms(), id, key), subject.where(), until, actor, counts);
        }
    }

    /** These events are erased, whether the ledger has them yet or not. */
    record OfEvents(List<EventAt> events) implements ErasureRecord {
        public OfEvents {
            events = List.copyOf(events);
        }
    }

    /** These lines about lists lose their details, likewise. */
    record OfAuditLines(List<String> ids) implements ErasureRecord {
        public OfAuditLines {
            ids = List.copyOf(ids);
        }
    }

    /**
     * With its keyed hashes, a ledger finds those of the person's events that the erasure never saw, such as the oldest in
     * a backup.
     */
    record Finished(
            String id,
            Field field,
            List<Long> keyedHashes,
            Subject.Where where,
            Instant until,
            String actor,
            Counts counts)
            implements ErasureRecord {
        public Finished {
            requireNonNull(id, "id");
            requireNonNull(field, "field");
            requireNonNull(where, "where");
            requireNonNull(until, "until");
            requireNonNull(actor, "actor");
            requireNonNull(counts, "counts");
            keyedHashes = List.copyOf(keyedHashes);
        }

        @Override
        public String key() {
            return KEY_PREFIX + id;
        }

        /** As {@link Subject#terms}. */
        public List<Long> terms(CardHasher key) {
            return flipSeal(keyedHashes, id, key);
        }
    }

    /** For the audit log alone. */
    record Exported(Field field, MerchantScope scope, int events, String actor) implements ErasureRecord {
        public Exported {
            requireNonNull(field, "field");
            requireNonNull(scope, "scope");
            requireNonNull(actor, "actor");
        }
    }

    /** A term is a plain hash, from which a value could be guessed. Each is masked by a secret that is used only once. */
    private static List<Long> flipSeal(List<Long> terms, String id, CardHasher key) {
        return IntStream.range(0, terms.size())
                .mapToObj(at -> terms.get(at) ^ key.secretFor("erasure " + id + " " + at))
                .toList();
    }
}
