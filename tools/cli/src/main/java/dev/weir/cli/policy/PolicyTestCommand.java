package dev.weir.cli.policy;

import dev.weir.backtest.policy.TrialOptions;
import dev.weir.backtest.run.JoinOptions;
import dev.weir.backtest.timeline.PolicyTests;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.model.log.JoinSettings;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run timelines with expected verdicts against a policy. Needs no running stack.")
@SuppressWarnings("NullAway.Init")
public final class PolicyTestCommand extends WeirCommand {
    @Parameters(index = "0", paramLabel = "POLICY", description = "The policy, in YAML.")
    private Path policyFile;

    @Parameters(index = "1", paramLabel = "CASES", description = "The timelines, in YAML.")
    private Path casesFile;

    @Mixin
    private TrialOptions whose;

    @Mixin
    private JoinOptions deployment;

    @Override
    public Integer call() {
        JoinSettings settings = deployment.settings();
        boolean passed = PolicyTests.run(whose.read(policyFile, settings), casesFile, settings, out());
        return passed ? ExitCode.DONE : ExitCode.FAILED;
    }
}
