package dev.weir.cli.timeline;

import dev.weir.cli.ExitCode;
import dev.weir.cli.policy.HistoryOption;
import dev.weir.cli.policy.PolicyFile;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "test", description = "Run timelines with expected verdicts against a policy. Needs no running stack.")
@SuppressWarnings("NullAway.Init")
public final class PolicyTestCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "POLICY", description = "The policy, in YAML.")
    private Path policyFile;

    @Parameters(index = "1", paramLabel = "CASES", description = "The timelines, in YAML.")
    private Path casesFile;

    @Mixin
    private HistoryOption deployment;

    @Override
    public Integer call() {
        PolicyFile policy = PolicyFile.read(policyFile, deployment.history());
        List<Timeline> timelines = TimelineFile.read(casesFile, policy.policy());
        TestReport report =
                new TestReport(policy.policy(), casesFile, spec.commandLine().getOut());
        TimelineRunner.play(policy, timelines, deployment.history()).forEach(report::add);
        return report.finish() ? ExitCode.DONE : ExitCode.FAILED;
    }
}
