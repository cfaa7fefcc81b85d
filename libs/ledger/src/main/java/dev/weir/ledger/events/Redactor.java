package dev.weir.ledger.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.ledger.erasure.ErasureTables;
import dev.weir.ledger.follow.Located;
import dev.weir.model.decision.Decision;
import dev.weir.model.erasure.ErasedEvents;
import dev.weir.model.erasure.Redaction;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Applies the ledger's erasures to bodies: to each on its way in, and to stored ones when an erasure comes later. */
record Redactor(Handle sql) {

    /** A stored event as it must be from now on. */
    record Redacted(EventRow row, Bodies bodies) {}

    /** The job has cleaned whatever it decides after an erasure. Only an outcome can bring something back. */
    List<Located<EventWriter.Revision>> revisions(List<Located<EventWriter.Revision>> batch) {
        ErasureTables tables = new ErasureTables(sql);
        Long latestMillis = tables.latestMillis().orElse(null);
        if (latestMillis == null) {
            return batch;
        }
        Function<Located<EventWriter.Revision>, Stream<EventKey>> inDoubt = copy -> {
            Decision decision = copy.value().decision();
            return decision.time().toEpochMilli() <= latestMillis || decision.link() != null
                    ? ErasureTables.toldOfBy(decision).stream()
                    : Stream.empty();
        };
        ErasedEvents erased = tables.among(batch.stream().flatMap(inDoubt).toList());
        return batch.stream()
                .map(copy -> inDoubt.apply(copy).anyMatch(erased::hasKey)
                        ? copy.with(copy.value().without(erased))
                        : copy)
                .toList();
    }

    ErasedEvents concerning(List<Located<Imported>> batch) {
        return new ErasureTables(sql)
                .among(batch.stream()
                        .flatMap(past -> ErasureTables.toldOfBy(past.value().event()).stream())
                        .toList());
    }

    /** Empty if there is nothing to take from it. */
    Optional<Redacted> stored(EventRow row, Bodies stored, Packer packer) {
        byte[] wholeFirst = stored.json(stored.first(), packer);
        ErasedEvents erased = new ErasureTables(sql)
                .among(
                        row.isImported()
                                ? ErasureTables.toldOfBy(
                                        Json.read(wholeFirst, Imported.class).event())
                                : ErasureTables.toldOfBy(Json.read(wholeFirst, Decision.class)));
        byte[] first = Redaction.apply(wholeFirst, erased);
        boolean changed = !Arrays.equals(first, wholeFirst);
        Bodies left = new Bodies(stored.first().with(packer.pack(first, null)));
        for (Bodies.Packed other : stored.others()) {
            byte[] whole = stored.json(other, packer);
            byte[] json = Redaction.apply(whole, erased);
            changed |= !Arrays.equals(json, whole);
            left.add(other.with(packer.pack(json, first)));
        }
        if (!changed) {
            return Optional.empty();
        }
        EventRow after = Json.read(first, JsonNode.class).has("erased") ? row.erased() : row;
        return Optional.of(new Redacted(row.isImported() ? after.with(Standing.imported(first.length)) : after, left));
    }
}
