package dev.weir.cli.policy;

import dev.weir.backtest.policy.HistoryOption;
import dev.weir.backtest.policy.MerchantIds;
import dev.weir.backtest.policy.PolicyFile;
import dev.weir.backtest.policy.UserIdsOption;
import dev.weir.cli.ExitCode;
import dev.weir.cli.WeirCommand;
import dev.weir.files.text.TextFile;
import dev.weir.policy.InvalidPolicyException;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyLimits;
import dev.weir.policy.model.ModelFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Validate a policy. Needs no running stack.")
@SuppressWarnings("NullAway.Init")
public final class PolicyCheckCommand extends WeirCommand {
    @Parameters(paramLabel = "FILE", description = "The policy, in YAML.")
    private Path file;

    @Mixin
    private HistoryOption deployment;

    @Mixin
    private UserIdsOption userIds;

    @Option(
            names = "--merchant",
            paramLabel = "ID",
            converter = MerchantIds.class,
            description = "Check it as this merchant's own policy.")
    private @Nullable String merchantId;

    @Override
    public Integer call() {
        Policy policy;
        try {
            String text = TextFile.read(file, PolicyLimits.MAX_BYTES);
            policy = merchantId == null
                    ? Policy.parse(text, deployment.spans(), ModelFolder.beside(file))
                    : Policy.parseForMerchant(text, deployment.spans(), userIds.kind());
        } catch (InvalidPolicyException e) {
            err().println(PolicyFile.report(file, e.problems()));
            return ExitCode.FAILED;
        }
        PolicyNotes.on(policy).forEach(note -> err().println("note: " + note));
        out().printf(
                        "The policy is valid. Rules: %s, features: %s, lists: %s.%n",
                        policy.rules().size(),
                        policy.featureKinds().size(),
                        policy.lists().size());
        return ExitCode.DONE;
    }
}
