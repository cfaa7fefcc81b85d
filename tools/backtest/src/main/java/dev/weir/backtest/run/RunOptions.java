package dev.weir.backtest.run;

import dev.weir.backtest.policy.MaturityOption;
import dev.weir.backtest.policy.PolicyFile;
import dev.weir.backtest.rows.RowOptions;
import dev.weir.model.log.JoinSettings;
import dev.weir.policy.Policy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs a policy over files. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class RunOptions {
    @Option(names = "--policy", required = true, paramLabel = "P.yaml", description = "The policy to run.")
    private Path policyFile;

    @Option(names = "--list", paramLabel = "LIST:FIELD[:COLUMN]=FILE", description = "Fills a list from a feed.")
    private List<String> lists = new ArrayList<>();

    @Mixin
    RowOptions rows;

    @Mixin
    MaturityOption maturity;

    @Mixin
    JoinOptions join;

    public Path policyFile() {
        return policyFile;
    }

    public List<Path> files() {
        return rows.files();
    }

    /** The files that the options name, which no output may overwrite. The list is new. */
    public List<Path> inputs() {
        List<Path> inputs = new ArrayList<>(files());
        inputs.add(policyFile);
        feeds().forEach(feed -> inputs.add(feed.file()));
        return inputs;
    }

    /** The policy's lists and features. */
    public Policy features() {
        return featuresUnder(join.settings());
    }

    /** Likewise for a stack, whose settings stand in for the options. */
    public Policy featuresUnder(JoinSettings settings) {
        return PolicyFile.readFeatures(policyFile, settings.spans());
    }

    List<ListFeed> feeds() {
        return lists.stream().map(ListFeed::parse).toList();
    }
}
