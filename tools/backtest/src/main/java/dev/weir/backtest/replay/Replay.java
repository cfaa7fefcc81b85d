package dev.weir.backtest.replay;

import static dev.weir.backtest.score.NumberFormats.count;

import com.google.common.collect.Iterators;
import dev.weir.backtest.policy.PolicyFile;
import dev.weir.backtest.progress.ProgressBar;
import dev.weir.backtest.rows.Notes;
import dev.weir.kafka.KafkaSettings;
import dev.weir.model.erasure.ErasedEvents;
import dev.weir.model.event.UserIds;
import dev.weir.model.json.Json;
import dev.weir.model.json.Times;
import dev.weir.model.log.ClearCards;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Spans;
import dev.weir.model.log.Topic;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.Maturity;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Recomputes the live log. It only reads.
 *
 * @param policyFile a policy to try; without one, the recorded decisions are checked
 * @param merchantId if given, only that merchant's events are compared, and the policy to try is its own
 * @param maturity the age at which an allowed payment with no label counts as legitimate
 */
public record Replay(
        @Nullable Path policyFile,
        @Nullable String merchantId,
        Duration maturity,
        boolean json,
        @Nullable String cardHashKey,
        PrintWriter out,
        PrintWriter err) {
    /** Prints the result. False means that a recorded decision did not come out again. */
    public boolean run(KafkaSettings kafka) throws InterruptedException {
        LoggedModels models = new LoggedModels(kafka);
        try {
            // A slip in the policy should show before any waiting. The rest is checked once the settings are known.
            candidate(Spans.of(JoinSettings.MAX_HISTORY), UserIds.PER_MERCHANT, models);
            ReplayRange range = ReplayRange.find(
                    kafka,
                    Cutoff.timeMillis(kafka),
                    logged -> policyFile == null || !Objects.equals(logged.merchantId(), merchantId));
            JoinSettings settings = range.settingsAt(range.cutMillis());
            Candidate candidate = candidate(settings.spans(), settings.userIds(), models);
            return replay(kafka, candidate == null ? range : range.under(candidate.policy(), merchantId), candidate);
        } catch (KafkaException e) {
            throw new ReplayFailedException("cannot read the log from Kafka: " + e.getMessage(), e);
        }
    }

    private boolean replay(KafkaSettings kafka, ReplayRange range, @Nullable Candidate candidate) {
        PrintWriter listing = json ? err : out;
        try (Reconciliation reconciliation = new Reconciliation(range, MerchantScope.ofNullable(merchantId))) {
            recompute(
                    kafka,
                    new Recomputation(candidate, range, reconciliation, new LoggedModels(kafka)),
                    range.cutMillis());
            read(kafka, Topic.DECISIONS, record -> Recorded.decision(record, reconciliation));
            ErasedEvents erased = erasures(kafka, reconciliation);
            Comparison comparison = candidate == null
                    ? new Verification(line -> listing.println(Notes.printable(line)), erased)
                    : new WhatIf(candidate, new Maturity(maturity, range.cutMillis()));
            print(comparison, reconciliation.forEach(comparison::compare), Times.format(range.cutMillis()));
            return comparison.passed();
        }
    }

    /** Read last and past the cut, so that nothing is printed of somebody who was erased while the replay ran. */
    private ErasedEvents erasures(KafkaSettings kafka, Reconciliation reconciliation) {
        ErasedEvents erased = new ErasedEvents();
        new StackLog(kafka, cardHashKey).read(Topic.LABELS, logged -> {
            if (logged.input() instanceof Input.EventErased event) {
                erased.add(event.key(), event.time(), logged.timeMillis());
                reconciliation.erased(event.key(), event.time());
            }
        });
        return erased;
    }

    private void print(Comparison comparison, Reconciliation.LeftOut leftOut, String until) {
        if (json) {
            out.println(Json.text(comparison
                    .json()
                    .put("historyGone", leftOut.historyGone())
                    .put("erased", leftOut.erased())
                    .put("until", until)));
            return;
        }
        out.println("Replayed the log up to " + until
                + (merchantId == null ? "." : ", for the events of " + merchantId + "."));
        if (leftOut.historyGone() > 0) {
            out.println("Left out, because their history has left the log: " + count(leftOut.historyGone(), "decision")
                    + ".");
        }
        if (leftOut.erased() > 0) {
            out.println("Left out, because their person has been erased: " + count(leftOut.erased(), "decision") + ".");
        }
        comparison.print(out);
    }

    private void recompute(KafkaSettings kafka, Recomputation recomputation, long cutMillis) {
        try (TopicSnapshot inputs = TopicSnapshot.of(kafka, Topic.INPUTS);
                ProgressBar progress = new ProgressBar(err, "Replaying", inputs.size())) {
            List<Iterator<ConsumerRecord<String, byte[]>>> partitions = inputs.partitions().stream()
                    .map(partition -> counted(inputs.records(partition), progress))
                    .toList();
            ClearCards cards = new ClearCards(cardHashKey);
            recomputation.run(Iterators.transform(
                    InputLog.merged(partitions, cutMillis), logged -> logged.with(cards.hashedIn(logged.input()))));
        }
    }

    private void read(KafkaSettings kafka, Topic topic, Consumer<ConsumerRecord<String, byte[]>> reader) {
        try (TopicSnapshot log = TopicSnapshot.of(kafka, List.of(topic));
                ProgressBar progress = new ProgressBar(err, "Reading " + topic.topicName(), log.size())) {
            counted(log.records(), progress).forEachRemaining(reader);
        }
    }

    private @Nullable Candidate candidate(Spans spans, UserIds userIds, LoggedModels models) {
        if (policyFile == null) {
            return null;
        }
        return new Candidate(
                merchantId == null
                        ? PolicyFile.read(policyFile, spans, models.orBeside(policyFile))
                        : PolicyFile.readMerchants(policyFile, spans, userIds),
                merchantId);
    }

    private static <T> Iterator<T> counted(Iterator<T> items, ProgressBar progress) {
        return Iterators.transform(items, item -> {
            progress.advance(1);
            return item;
        });
    }
}
