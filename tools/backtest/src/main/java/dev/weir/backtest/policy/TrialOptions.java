package dev.weir.backtest.policy;

import dev.weir.model.input.MalformedInputException;
import dev.weir.model.log.JoinSettings;
import dev.weir.policy.Policy;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Says whose policy a command tries. */
public final class TrialOptions {
    private static final String NO_RULES = "lists: []";

    @Option(
            names = "--merchant",
            paramLabel = "ID",
            converter = MerchantIds.class,
            description = "The policy is this merchant's own.")
    private @Nullable String merchantId;

    @Option(
            names = "--installation-policy",
            paramLabel = "P.yaml",
            description = "With --merchant, the policy that runs before the merchant's. Default: none.")
    private @Nullable Path installationFile;

    public Trial read(Path file, JoinSettings settings) {
        if (merchantId == null) {
            if (installationFile != null) {
                throw new MalformedInputException("--installation-policy needs --merchant");
            }
            return Trial.ofInstallation(PolicyFile.read(file, settings.spans()));
        }
        return new Trial(
                PolicyFile.readMerchants(file, settings.spans(), settings.userIds()),
                merchantId,
                installationFile == null
                        ? Policy.parseFeatures(NO_RULES, settings.spans())
                        : PolicyFile.read(installationFile, settings.spans()));
    }

    /** The files that the options name. */
    public List<Path> policyFiles() {
        return installationFile == null ? List.of() : List.of(installationFile);
    }
}
