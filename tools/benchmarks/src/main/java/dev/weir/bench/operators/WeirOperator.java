package dev.weir.bench.operators;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.load.Payment;
import dev.weir.bench.load.Velocity;
import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.message.StageName;
import dev.weir.job.stage.entity.EntityOperator;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Logged;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;

/** The production operator, for one kind of entity. Whatever is measured, it also keeps history and checks lists. */
final class WeirOperator implements Driven.Joining, Driven.Remembering {
    private final KeyedOneInputStreamOperatorTestHarness<String, Message, Message> harness;
    private final Field entity;
    private Map<String, FeatureDefinition> features;
    private long offset;
    private long tally;

    WeirOperator(Field entity, Map<String, FeatureDefinition> features) throws Exception {
        this.entity = entity;
        this.features = features;
        harness = new KeyedOneInputStreamOperatorTestHarness<>(
                new EntityOperator(EntityOperator.LIVE_CACHE_BYTES), Message::key, Types.STRING);
        Harnesses.open(harness, this::tally);
    }

    void use(Map<String, FeatureDefinition> newFeatures) {
        features = newFeatures;
    }

    @Override
    public void pay(long timeMillis, Payment payment) throws Exception {
        visit(timeMillis, payment.event(), false);
    }

    @Override
    public void remember(long timeMillis, Payment payment) throws Exception {
        visit(timeMillis, payment.event(), true);
    }

    @Override
    public void fingerprint(long timeMillis, String deviceId) throws Exception {
        send(Message.of(new Logged(timeMillis, 0, offset++, Payment.fingerprintOf(deviceId))));
    }

    @Override
    public void advanceTo(long timeMillis) throws Exception {
        harness.processWatermark(new Watermark(timeMillis));
    }

    @Override
    public long tally() {
        return tally;
    }

    @Override
    public void close() throws Exception {
        harness.close();
    }

    private void visit(long timeMillis, Event event, boolean past) throws Exception {
        Body visit = new Body.Visit(entity, Row.of(timeMillis, event), past, features, JoinSettings.INITIAL);
        String key = Message.entityKey(entity, requireNonNull(entity.of(event)));
        send(new Message(StageName.ENTITY, key, timeMillis, Integer.MAX_VALUE, 0, offset++, visit));
    }

    private void send(Message message) throws Exception {
        harness.processElement(new StreamRecord<>(message));
    }

    private void tally(Message message) {
        if (message.body() instanceof Body.Found found) {
            FingerprintMatch match = found.fingerprint();
            tally += match != null && match.status() == FingerprintMatch.Status.MATCHED ? 1 : 0;
            tally += ((Number) found.features().getOrDefault(Velocity.COUNT, 0)).longValue();
        }
    }
}
