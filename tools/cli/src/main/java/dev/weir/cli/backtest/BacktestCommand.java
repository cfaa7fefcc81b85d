package dev.weir.cli.backtest;

import dev.weir.backtest.run.Backtest;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs a policy over files of past events. */
@Command(name = "backtest", description = "Run a policy over past events. Needs no running stack.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class BacktestCommand extends WeirCommand {
    @Mixin
    private Backtest backtest;

    @Override
    public Integer call() {
        backtest.run(out(), err());
        return ExitCode.DONE;
    }
}
