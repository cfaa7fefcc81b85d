package dev.weir.backtest.timeline;

import static java.util.Objects.requireNonNull;

import dev.weir.backtest.policy.PolicyFile;
import dev.weir.job.launch.BoundedJob;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Logged;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Runs a file of cases against a policy. */
public final class PolicyTests {
    private static final long FIRST_START_MILLIS = Duration.ofDays(1).toMillis();
    /** Longer than a device's last fingerprint is known. */
    private static final Duration BEYOND_HISTORY = Duration.ofDays(32);

    private PolicyTests() {}

    /** Prints the results, and tells whether every case passed. */
    public static boolean run(Path policyFile, Path casesFile, Duration history, PrintWriter out) {
        PolicyFile policy = PolicyFile.read(policyFile, history);
        List<PolicyCase> timelines = TimelineFile.read(casesFile, policy.policy());
        TestReport report = new TestReport(policy.policy(), casesFile, out);
        play(policy, timelines, history).forEach(report::add);
        return report.finish();
    }

    /** Plays the timelines through the production operators. */
    private static Collection<CaseSegment> play(PolicyFile policy, List<PolicyCase> timelines, Duration history) {
        JoinSettings settings = new JoinSettings(
                JoinSettings.INITIAL.beforeMillis(), JoinSettings.INITIAL.afterMillis(), history.toMillis());
        List<Logged> log = new ArrayList<>();
        log.add(new Logged(1, 0, 0, new Input.SettingsChanged(settings)));
        log.add(new Logged(1, 0, 1, policy.submitted()));
        NavigableMap<Long, CaseSegment> segments = new TreeMap<>();
        long nextMillis = FIRST_START_MILLIS;
        for (PolicyCase timeline : timelines) {
            CaseSegment segment = new CaseSegment(timeline, nextMillis);
            segments.put(nextMillis, segment);
            segment.appendTo(log);
            nextMillis = segment.endMillis() + history.plus(BEYOND_HISTORY).toMillis();
        }
        log.add(new Logged(nextMillis, 0, log.size(), Input.Tick.PLAIN));
        BoundedJob.run(log.iterator(), output -> {
            if (output instanceof Facts facts) {
                requireNonNull(segments.floorEntry(facts.timeMillis()))
                        .getValue()
                        .accept(facts);
            }
        });
        return segments.values();
    }
}
