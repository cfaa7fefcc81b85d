package dev.weir.cli.policy;

import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.policy.DefaultPolicy;
import picocli.CommandLine.Command;

@Command(name = "default", description = "Print the default policy, to start your own from.")
public final class PolicyDefaultCommand extends WeirCommand {
    @Override
    public Integer call() {
        out().print(DefaultPolicy.text());
        return ExitCode.DONE;
    }
}
