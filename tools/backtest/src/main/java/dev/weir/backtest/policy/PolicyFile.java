package dev.weir.backtest.policy;

import dev.weir.files.text.TextFile;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.MalformedInputException;
import dev.weir.model.log.Spans;
import dev.weir.policy.InvalidPolicyException;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyLimits;
import dev.weir.policy.Problem;
import dev.weir.policy.model.ModelFolder;
import dev.weir.policy.model.ModelSource;
import dev.weir.policy.model.TreeModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads a policy from a file, with the models that it names, which lie relative to it. */
public final class PolicyFile {
    private PolicyFile() {}

    /** Throws {@link MalformedInputException} with every problem, each after its file and line. */
    public static Policy read(Path file, Spans spans) {
        return read(file, spans, ModelFolder.beside(file));
    }

    /** Likewise, with models from elsewhere than its folder. */
    public static Policy read(Path file, Spans spans, ModelSource models) {
        return parsed(file, text -> Policy.parse(text, spans, models));
    }

    /** Likewise for a merchant's own policy. */
    public static Policy readMerchants(Path file, Spans spans, UserIds userIds) {
        return parsed(file, text -> Policy.parseForMerchant(text, spans, userIds));
    }

    /** Likewise, but only its lists and features. */
    public static Policy readFeatures(Path file, Spans spans) {
        return parsed(file, text -> Policy.parseFeatures(text, spans));
    }

    /** The files of the models that it names, which need not exist. */
    public static List<Path> modelFiles(Path file) {
        List<Path> files = new ArrayList<>();
        Policy.stored(TextFile.read(file, PolicyLimits.MAX_BYTES), new ModelSource() {
            @Override
            public TreeModel byFile(String name) {
                files.add(ModelFolder.beside(file).pathOf(name));
                return NONE.byFile(name);
            }

            @Override
            public TreeModel bySha256(String sha256) {
                return byFile(sha256 + ".json");
            }
        });
        return files;
    }

    private static Policy parsed(Path file, Function<String, Policy> parser) {
        String text = TextFile.read(file, PolicyLimits.MAX_BYTES);
        try {
            return parser.apply(text);
        } catch (InvalidPolicyException e) {
            throw new MalformedInputException(file + " is not a valid policy\n" + report(file, e.problems()));
        }
    }

    /** In the form that editors and CI turn into links. */
    public static String report(Path file, Collection<Problem> problems) {
        return problems.stream()
                .map(p -> file + ":" + p.line() + ": " + (p.rule() == null ? "" : "rule " + p.rule() + ": ")
                        + p.message())
                .collect(Collectors.joining("\n"));
    }
}
