package dev.weir.backtest.replay;

import static dev.weir.backtest.score.NumberFormats.count;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.backtest.score.ScoreJson;
import dev.weir.model.decision.Verdict;
import dev.weir.model.erasure.ErasedEvents;
import dev.weir.model.erasure.Redaction;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Engine;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds every recorded revision against the recomputed one. A revision on one side only is a mismatch too. The decisions
 * of an earlier engine are counted apart.
 */
final class Verification implements Comparison {
    private final Consumer<String> list;
    private final ErasedEvents erased;
    private long decisions;
    private long revisions;
    private long mismatches;
    private long earlierEngine;
    private long earlierEngineChanged;

    /** Each mismatch is listed as it is found, so that any number fits in memory. None tells of the erased events. */
    Verification(Consumer<String> list, ErasedEvents erased) {
        this.erased = erased;
        this.list = list;
    }

    @Override
    public void compare(Reconciliation.Account account) {
        // The first revision decides, or a later record that names no engine could hide from the comparison.
        if (!account.recorded().isEmpty()
                && read(account.recorded().firstEntry().getValue()).engine() < Engine.VERSION) {
            earlierEngine++;
            earlierEngineChanged += lastVerdict(account.recorded()).equals(lastVerdict(account.recomputed())) ? 0 : 1;
            return;
        }
        decisions++;
        SortedSet<Integer> numbers = new TreeSet<>(account.recomputed().keySet());
        if (!account.open() || numbers.isEmpty()) {
            numbers.addAll(account.recorded().keySet());
        }
        for (int revision : numbers) {
            revisions++;
            byte[] recorded = account.recorded().get(revision);
            byte[] recomputed = account.recomputed().get(revision);
            if (!Arrays.equals(recorded, recomputed)) {
                compare(revision, tree(recorded), tree(recomputed));
            }
        }
    }

    @Override
    public boolean passed() {
        return mismatches == 0;
    }

    @Override
    public void print(PrintWriter out) {
        out.println("Compared %s of %s. Mismatches: %s."
                .formatted(count(revisions, "revision"), count(decisions, "decision"), count(mismatches)));
        if (earlierEngine > 0) {
            out.println(
                    "Not compared, because an earlier engine made them: %s. Verdicts among those that would now differ: %s."
                            .formatted(count(earlierEngine, "decision"), count(earlierEngineChanged)));
        }
    }

    @Override
    public ObjectNode json() {
        return ScoreJson.object()
                .put("decisions", decisions)
                .put("mismatches", mismatches)
                .put("revisions", revisions)
                .put("earlierEngine", earlierEngine)
                .put("earlierEngineChanged", earlierEngineChanged);
    }

    private void compare(int revision, @Nullable JsonNode recorded, @Nullable JsonNode recomputed) {
        List<String> faults;
        if (recorded == null) {
            faults = List.of("recomputed, but not on record");
        } else if (recomputed == null) {
            faults = List.of("on record, but not recomputed");
        } else if (Differences.between(recorded, recomputed).isEmpty()) {
            return;
        } else {
            faults = Differences.between(redacted(recorded), redacted(recomputed));
        }
        mismatches++;
        JsonNode decision =
                requireNonNull(recorded == null ? recomputed : recorded).path("decision");
        list.accept("%s %s at %s, revision %d: %s"
                .formatted(
                        decision.path("type").asText(),
                        decision.path("id").asText(),
                        decision.path("time").asText(),
                        revision,
                        faults.isEmpty() ? "differs in what has been erased" : String.join("; ", faults)));
    }

    private JsonNode redacted(JsonNode record) {
        ObjectNode copy = record.deepCopy();
        return copy.set("decision", tree(Redaction.apply(Json.bytes(record.path("decision")), erased)));
    }

    private static Optional<Verdict> lastVerdict(NavigableMap<Integer, byte[]> revisions) {
        return Optional.ofNullable(revisions.lastEntry())
                .map(last -> read(last.getValue()).decision().verdict());
    }

    private static DeciderOutput.Decided read(byte[] wire) {
        return Json.read(wire, DeciderOutput.Decided.class);
    }

    private static @Nullable JsonNode tree(byte @Nullable [] wire) {
        return wire == null ? null : Json.read(wire, JsonNode.class);
    }
}
