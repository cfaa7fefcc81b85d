package dev.weir.backtest.replay;

import static dev.weir.backtest.score.NumberFormats.count;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.backtest.policy.BrakedPolicy;
import dev.weir.backtest.score.BrakeReport;
import dev.weir.backtest.score.Changes;
import dev.weir.backtest.score.ScoreGrids;
import dev.weir.backtest.score.ScoreJson;
import dev.weir.backtest.score.Scorecard;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.outcome.Maturity;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;

/** Holds a candidate policy's last verdict on each event against the one on record. */
final class WhatIf implements Comparison {
    private final Scorecard recorded = new Scorecard(List.of(), null);
    private final Scorecard candidate;
    private final BrakedPolicy versions;
    private final Changes changes = new Changes();
    private final Maturity maturity;
    private long unmatched;

    WhatIf(Candidate candidate, Maturity maturity) {
        this.maturity = maturity;
        this.candidate = new Scorecard(candidate.policy().rules(), candidate.merchantId());
        this.versions = candidate.versions();
    }

    /** Fingerprints alone make revisions, so under any policy the same numbers mean the same facts. */
    @Override
    public void compare(Reconciliation.Account account) {
        Map.Entry<Integer, byte[]> last = account.recomputed().lastEntry();
        byte[] onRecord = last == null ? null : account.recorded().get(last.getKey());
        if (last == null || onRecord == null) {
            unmatched++;
            return;
        }
        Decision before = decision(onRecord);
        Decision after = decision(last.getValue());
        Label label = maturity.settle(
                account.label(),
                before.verdict() == Verdict.ALLOW && before.type().equals(Event.TRANSACTION),
                before.time().toEpochMilli());
        recorded.addVerdict(before, label);
        candidate.add(after, label);
        changes.add(before, after, label);
    }

    @Override
    public boolean passed() {
        return true;
    }

    @Override
    public void print(PrintWriter out) {
        out.println("The candidate changes %s of %s (%s).%s"
                .formatted(
                        count(changes.total()),
                        count(candidate.all().total(), "decision"),
                        ScoreGrids.labels(candidate.all()),
                        BrakeReport.headline(versions.trips())));
        if (unmatched > 0) {
            out.println("Left out, because record and replay disagree: %s. A replay without --policy lists them."
                    .formatted(count(unmatched, "decision")));
        }
        ScoreGrids.changes(changes).forEach(grid -> grid.print(out));
        ScoreGrids.verdicts("On record", recorded).print(out);
        ScoreGrids.verdicts("Candidate", candidate).print(out);
        ScoreGrids.rules(candidate).print(out);
        BrakeReport.grid("Brakes", candidate, versions.trips()).print(out);
        ScoreGrids.actions(candidate).print(out);
        ScoreGrids.models(candidate).print(out);
        ScoreGrids.money(candidate).print(out);
    }

    @Override
    public ObjectNode json() {
        ObjectNode json = ScoreJson.object().put("decisions", candidate.all().total());
        ScoreJson.put(json, changes);
        ScoreJson.put(json, candidate);
        ScoreJson.put(json.putObject("recorded"), recorded);
        return json.putPOJO("brakes", versions.trips()).put("unmatched", unmatched);
    }

    private static Decision decision(byte[] wire) {
        return Json.read(wire, DeciderOutput.Decided.class).decision();
    }
}
