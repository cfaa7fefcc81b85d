package dev.weir.job.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.testutils.CommonTestUtils;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flush reaches into Flink, so a new version of Flink may break it without a word from the compiler. */
class EarlyFlushTest {
    @Test
    void writesRocksDbsBuffersWithNoCheckpoint(@TempDir Path folder) throws Exception {
        EmbeddedRocksDBStateBackend rocksDb = new EmbeddedRocksDBStateBackend();
        rocksDb.setDbStoragePath(folder.toString());
        StreamMap<String, String> operator = new StreamMap<>(text -> text);
        try (var harness = new KeyedOneInputStreamOperatorTestHarness<>(operator, text -> text, Types.STRING)) {
            harness.setStateBackend(rocksDb);
            harness.open();
            KeyedStateBackend<String> backend = operator.getKeyedStateBackend();
            backend.setCurrentKey("key");
            operator.getKeyedStateStore()
                    .getState(new ValueStateDescriptor<>("values", Types.STRING))
                    .update("value");
            assertThat(hasTableFile(folder)).isFalse();

            try (EarlyFlush flush =
                    EarlyFlush.of(backend, EarlyFlush.LEAD.multipliedBy(2)).orElseThrow()) {
                flush.checkpointBegins();
                CommonTestUtils.waitUtil(() -> hasTableFile(folder), Duration.ofMinutes(1), "nothing was flushed");
            }
        }
    }

    private static boolean hasTableFile(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.anyMatch(file -> file.toString().endsWith(".sst"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
