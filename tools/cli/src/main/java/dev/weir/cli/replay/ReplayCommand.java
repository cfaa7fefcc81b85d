package dev.weir.cli.replay;

import static dev.weir.cli.score.Figures.count;

import com.google.common.collect.Iterators;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.ExitCode;
import dev.weir.cli.client.StackOptions;
import dev.weir.cli.io.ProgressBar;
import dev.weir.cli.policy.PolicyFile;
import dev.weir.cli.rows.Notes;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.json.Json;
import dev.weir.model.json.Times;
import dev.weir.model.log.ClearCards;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Topic;
import dev.weir.policy.Policy;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Recomputes the live log. It only reads. */
@Command(name = "replay", description = "Recompute the live log: check it, or try another policy on it.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class ReplayCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--policy", paramLabel = "P.yaml", description = "Shows what this policy would have changed.")
    private @Nullable Path policyFile;

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Mixin
    private StackOptions stack;

    @Override
    public Integer call() throws InterruptedException {
        // A slip in the policy should show before any waiting. Its windows are checked once the history is known.
        candidate(JoinSettings.MAX_HISTORY);
        KafkaSettings kafka = stack.kafka();
        try {
            Span span = Span.find(kafka, Cut.timeMillis(kafka));
            return replay(
                    kafka,
                    span,
                    candidate(
                            Duration.ofMillis(span.settingsAt(span.cutMillis()).historyMillis())));
        } catch (KafkaException e) {
            throw new CommandFailedException("cannot read the log from Kafka: " + e.getMessage(), e);
        }
    }

    private int replay(KafkaSettings kafka, Span span, @Nullable Policy candidate) {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter listing = json ? spec.commandLine().getErr() : out;
        Judge judge =
                candidate == null ? new Audit(line -> listing.println(Notes.printable(line))) : new Trial(candidate);
        long historyGone;
        try (Ledger ledger = new Ledger(span)) {
            recompute(kafka, new Recomputation(candidate, ledger), span.cutMillis());
            read(kafka, Topic.DECISIONS, record -> Recorded.decision(record, ledger));
            if (candidate != null) {
                read(kafka, Topic.CONTROL, record -> Recorded.resolution(record, ledger));
            }
            historyGone = ledger.forEach(judge::judge);
        }
        String until = Times.format(span.cutMillis());
        if (json) {
            out.println(Json.text(judge.json().put("historyGone", historyGone).put("until", until)));
        } else {
            out.println("Replayed the log up to " + until + ".");
            if (historyGone > 0) {
                out.println(
                        "Left out, because their history has left the log: " + count(historyGone, "decision") + ".");
            }
            judge.print(out);
        }
        return judge.passed() ? ExitCode.DONE : ExitCode.FAILED;
    }

    private void recompute(KafkaSettings kafka, Recomputation recomputation, long cutMillis) {
        try (Snapshot inputs = Snapshot.of(kafka, Topic.INPUTS);
                ProgressBar progress = new ProgressBar(spec.commandLine().getErr(), "Replaying", inputs.size())) {
            List<Iterator<ConsumerRecord<String, byte[]>>> partitions = inputs.partitions().stream()
                    .map(partition -> counted(inputs.records(partition), progress))
                    .toList();
            ClearCards cards = new ClearCards(stack.cardHashKey());
            recomputation.run(
                    Iterators.transform(
                            InputLog.merged(partitions, cutMillis),
                            logged -> logged.with(cards.hashedIn(logged.input()))),
                    cutMillis);
        }
    }

    private void read(KafkaSettings kafka, Topic topic, Consumer<ConsumerRecord<String, byte[]>> reader) {
        try (Snapshot log = Snapshot.of(kafka, List.of(topic));
                ProgressBar progress =
                        new ProgressBar(spec.commandLine().getErr(), "Reading " + topic.topicName(), log.size())) {
            counted(log.records(), progress).forEachRemaining(reader);
        }
    }

    private @Nullable Policy candidate(Duration history) {
        return policyFile == null ? null : PolicyFile.read(policyFile, history).policy();
    }

    private static <T> Iterator<T> counted(Iterator<T> items, ProgressBar progress) {
        return Iterators.transform(items, item -> {
            progress.advance(1);
            return item;
        });
    }
}
