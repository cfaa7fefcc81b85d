package dev.weir.cli.policy;

import dev.weir.cli.ExitCode;
import dev.weir.policy.DefaultPolicy;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "default", description = "Print the default policy, to start your own from.")
@SuppressWarnings("NullAway.Init")
public final class PolicyDefaultCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        spec.commandLine().getOut().print(DefaultPolicy.text());
        return ExitCode.DONE;
    }
}
