package dev.weir.backtest.timeline;

import dev.weir.backtest.policy.Trial;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Decision.Reason;
import dev.weir.model.json.Json;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.policy.Policy;
import dev.weir.policy.Rule;
import dev.weir.policy.expression.ConditionResult;
import dev.weir.policy.expression.Scope;
import dev.weir.policy.text.Durations;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds each case to its expectations, and prints the results. */
final class TestReport {
    private static final int FAILURES_SHOWN_PER_CASE = 3;

    private final Trial trial;
    private final Policy policy;
    private final Path file;
    private final PrintWriter out;
    private final Set<String> fired = new HashSet<>();
    private int passed;
    private int failed;

    TestReport(Trial trial, Path file, PrintWriter out) {
        this.trial = trial;
        this.policy = trial.policy();
        this.file = file;
        this.out = out;
    }

    void add(CaseSegment segment) {
        List<String> failures = new ArrayList<>();
        for (Expectation expectation : segment.timeline().expectations()) {
            CaseSegment.Revision revision = segment.revisionFor(expectation);
            Decision decision = revision.decision();
            fired.addAll(Expectation.idsOf(
                    trial.merchantId(),
                    Stream.concat(decision.reasons().stream(), decision.shadow().stream())
                            .map(Reason::ruleName)));
            List<String> differences = expectation.differences(revision, segment.labelOf(expectation.event()), trial);
            if (!differences.isEmpty()) {
                failures.add(heading(segment.timeline(), expectation, decision)
                        + Stream.concat(differences.stream(), explanation(revision))
                                .collect(Collectors.joining("\n    ", "\n    ", "")));
            }
        }
        out.println(
                (failures.isEmpty() ? "ok    " : "FAIL  ") + segment.timeline().name());
        failures.stream().limit(FAILURES_SHOWN_PER_CASE).forEach(out::println);
        if (failures.size() > FAILURES_SHOWN_PER_CASE) {
            out.println("  and " + (failures.size() - FAILURES_SHOWN_PER_CASE) + " more");
        }
        if (failures.isEmpty()) {
            passed++;
        } else {
            failed++;
        }
    }

    /** Returns whether every case passed. */
    boolean finish() {
        out.println("\n" + passed + " passed, " + failed + " failed");
        List<String> untested = policy.rules().stream()
                .map(Rule::id)
                .filter(id -> !fired.contains(id))
                .toList();
        if (!untested.isEmpty()) {
            out.println("Rules that fired in no checked decision: " + String.join(", ", untested));
        }
        return failed == 0;
    }

    private String heading(PolicyCase timeline, Expectation expectation, Decision decision) {
        return "  %s:%s: %s %s at %s, revision %s"
                .formatted(
                        file,
                        expectation.line(),
                        decision.type(),
                        decision.id(),
                        Durations.format(Duration.between(timeline.start(), decision.time())),
                        decision.revision());
    }

    private Stream<String> explanation(CaseSegment.Revision revision) {
        Stream<String> brakes = revision.trips().stream().map(trip -> "a brake has tripped: " + trip.inWords());
        return Stream.concat(
                trial.covers(revision.facts().event())
                        ? valuesRead(revision.facts())
                        : Stream.of("the event is not one of " + trial.merchantId()),
                brakes);
    }

    /** Also for the rules that did not fire, which is mostly what a failure is about. */
    private Stream<String> valuesRead(Facts facts) {
        Scope scope = trial.merchantId() == null
                ? policy.scope(facts, facts.revision())
                : policy.merchantScope(facts, facts.revision());
        return policy.rules().stream()
                .filter(rule -> rule.appliesTo(facts.event().type()))
                .map(rule -> rule.id() + " " + inWords(rule.when().answer(scope))
                        + (rule.shadow() || rule.isLiveFor(facts.event()) ? "" : ", outside its rollout") + ": "
                        + Json.text(rule.when().values(scope)));
    }

    private static String inWords(ConditionResult answer) {
        if (answer instanceof ConditionResult.Missing missing) {
            return "lacks " + missing.path();
        }
        return answer instanceof ConditionResult.Known known ? "is " + known.holds() : "fails";
    }
}
