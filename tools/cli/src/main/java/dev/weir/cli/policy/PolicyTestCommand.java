package dev.weir.cli.policy;

import dev.weir.backtest.policy.HistoryOption;
import dev.weir.backtest.timeline.PolicyTests;
import dev.weir.cli.ExitCode;
import java.nio.file.Path;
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
        boolean passed = PolicyTests.run(
                policyFile, casesFile, deployment.history(), spec.commandLine().getOut());
        return passed ? ExitCode.DONE : ExitCode.FAILED;
    }
}
