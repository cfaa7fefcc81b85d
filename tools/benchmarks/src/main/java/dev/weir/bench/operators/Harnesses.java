package dev.weir.bench.operators;

import dev.weir.job.launch.FlinkSettings;
import java.util.function.Consumer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.state.rocksdb.RocksDBOptions;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.util.OutputTag;

/** Runs an operator alone, on this thread, on RocksDB with the job's settings but for the timer cache. */
final class Harnesses {
    private Harnesses() {}

    static <T> void open(AbstractStreamOperatorTestHarness<T> harness, Consumer<T> outputs) throws Exception {
        Configuration settings = FlinkSettings.preferred();
        settings.setString("state.backend.rocksdb.memory.fixed-per-slot", FlinkSettings.EMBEDDED_STATE_MEMORY);
        // Weir's small cache would slow an operator whose timers fire all the time.
        settings.removeConfig(RocksDBOptions.ROCKSDB_TIMER_SERVICE_FACTORY_CACHE_SIZE);
        harness.setStateBackend(
                new EmbeddedRocksDBStateBackend().configure(settings, Harnesses.class.getClassLoader()));
        harness.setOutputCreator(serializer -> new Records<>(outputs));
        harness.open();
    }

    /** Passes records on without copying them, and ignores the rest. */
    private record Records<T>(Consumer<T> outputs) implements Output<StreamRecord<T>> {
        @Override
        public void collect(StreamRecord<T> record) {
            outputs.accept(record.getValue());
        }

        @Override
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {}

        @Override
        public void emitWatermark(Watermark mark) {}

        @Override
        public void emitWatermark(WatermarkEvent event) {}

        @Override
        public void emitWatermarkStatus(WatermarkStatus status) {}

        @Override
        public void emitLatencyMarker(LatencyMarker marker) {}

        @Override
        public void emitRecordAttributes(RecordAttributes attributes) {}

        @Override
        public void close() {}
    }
}
