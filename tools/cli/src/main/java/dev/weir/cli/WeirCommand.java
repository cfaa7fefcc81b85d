package dev.weir.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that returns an {@link ExitCode}. Results go to {@link #out}, and progress to {@link #err}. */
@SuppressWarnings("NullAway.Init") // Picocli fills the field.
public abstract class WeirCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    protected PrintWriter out() {
        return spec.commandLine().getOut();
    }

    protected PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
