package dev.weir.cli.model;

import dev.weir.backtest.train.Training;
import dev.weir.cli.BadInputException;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackOptions;
import dev.weir.cli.export.ExportPages;
import java.util.Set;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

/** Trains a model on files, or without any, on a running stack's past. */
@Command(
        name = "train",
        description = "Train a model on a policy's features: from files, or without FILE, from a running stack.",
        sortOptions = false,
        modelTransformer = ModelTrainCommand.FilesAreOptional.class)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class ModelTrainCommand extends WeirCommand {
    private static final Set<String> FOR_A_STACK = Set.of("--dir", "--url", "--key");
    private static final Set<String> FOR_BOTH = Set.of(
            "--policy",
            "--out",
            "--from",
            "--until",
            "--inputs",
            "--trees",
            "--depth",
            "--report",
            "--json",
            "--label-delay",
            "--label-maturity");

    /** Every other command that reads files needs at least one. */
    static final class FilesAreOptional implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            PositionalParamSpec files = command.positionalParameters().get(0);
            return command.remove(files)
                    .addPositional(
                            files.toBuilder().arity("0..*").required(false).build());
        }
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private Training training;

    @Mixin
    private StackOptions stack;

    @Override
    public Integer call() {
        if (training.hasFiles()) {
            refuse(FOR_A_STACK::contains, " names a stack: give either that or files");
            training.onFiles(out(), err());
        } else {
            refuse(
                    option -> !FOR_A_STACK.contains(option) && !FOR_BOTH.contains(option),
                    " is only for files, and none is given. A stack has its own lists and settings.");
            ExportPages ledger = new ExportPages(stack.client(Service.ALERT), null, err());
            training.onStack(stack.log(), (until, items) -> ledger.read(null, until, items), out(), err());
        }
        return ExitCode.DONE;
    }

    private void refuse(Predicate<String> misplaced, String why) {
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            if (misplaced.test(option.longestName())) {
                throw new BadInputException(option.longestName() + why);
            }
        }
    }
}
