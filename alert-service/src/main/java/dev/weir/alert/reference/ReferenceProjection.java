package dev.weir.alert.reference;

import dev.weir.ledger.follow.Located;
import dev.weir.ledger.follow.Projection;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Hands policies, models, settings, profiles and list entries to their features, under one set of offsets. */
final class ReferenceProjection implements Projection<ReferenceRecords.Keyed> {
    static final String NAME = "reference";

    /** The topic is mostly ticks, which are not worth a write each. */
    private static final Duration PACE = Duration.ofMillis(200);

    private final List<ReferencePart> parts;

    ReferenceProjection(List<ReferencePart> parts) {
        this.parts = parts;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.REFERENCE);
    }

    @Override
    public ReferenceRecords.@Nullable Keyed read(ConsumerRecord<String, byte[]> record)
            throws UnreadableRecordException {
        if (record.value() == null) {
            return new ReferenceRecords.Keyed(record.key(), null);
        }
        Input input = Wire.readInput(record.topic(), record.value());
        return input instanceof Input.Tick ? null : new ReferenceRecords.Keyed(record.key(), input);
    }

    @Override
    public void apply(List<Located<ReferenceRecords.Keyed>> batch, Handle sql) {
        List<Located<Input>> inputs = new ArrayList<>();
        List<String> tombstones = new ArrayList<>();
        for (Located<ReferenceRecords.Keyed> record : batch) {
            Input input = record.value().input();
            if (input == null) {
                tombstones.add(record.value().key());
            } else {
                inputs.add(record.with(input));
            }
        }
        parts.forEach(part -> part.apply(inputs, sql));
        ReferenceRecords records = new ReferenceRecords(sql);
        records.add(batch);
        List<Input> removals = records.remove(tombstones);
        if (!removals.isEmpty()) {
            parts.forEach(part -> part.forget(removals, sql));
        }
    }

    @Override
    public Duration pace() {
        return PACE;
    }
}
