package dev.weir.backtest.timeline;

import dev.weir.backtest.policy.PolicyFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs a file of cases against a policy. */
public final class PolicyTests {
    private PolicyTests() {}

    /** Prints the results, and tells whether every case passed. */
    public static boolean run(Path policyFile, Path casesFile, Duration history, PrintWriter out) {
        PolicyFile policy = PolicyFile.read(policyFile, history);
        List<PolicyCase> timelines = TimelineFile.read(casesFile, policy.policy());
        TestReport report = new TestReport(policy.policy(), casesFile, out);
        TimelineRunner.play(policy, timelines, history).forEach(report::add);
        return report.finish();
    }
}
