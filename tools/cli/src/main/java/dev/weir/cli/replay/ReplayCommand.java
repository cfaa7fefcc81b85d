package dev.weir.cli.replay;

import dev.weir.backtest.policy.MaturityOption;
import dev.weir.backtest.policy.MerchantIds;
import dev.weir.backtest.replay.Replay;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.cli.client.KafkaOptions;
import dev.weir.kafka.KafkaSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Recomputes the live log. It only reads. */
@Command(name = "replay", description = "Recompute the live log: check it, or try another policy on it.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class ReplayCommand extends WeirCommand {
    @Option(names = "--policy", paramLabel = "P.yaml", description = "Shows what this policy would have changed.")
    private @Nullable Path policyFile;

    @Option(
            names = "--merchant",
            paramLabel = "ID",
            converter = MerchantIds.class,
            description = "Only this merchant's events. With --policy, that is the merchant's own.")
    private @Nullable String merchantId;

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Mixin
    private MaturityOption maturity;

    @Mixin
    private KafkaOptions stack;

    @Override
    public Integer call() throws InterruptedException {
        KafkaSettings kafka = stack.kafka();
        Replay replay = new Replay(policyFile, merchantId, maturity.age(), json, stack.cardHashKey(), out(), err());
        return replay.run(kafka) ? ExitCode.DONE : ExitCode.FAILED;
    }
}
