package dev.weir.kit.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class BoundedProducerTest {
    private final MockProducer<String, byte[]> broker =
            new MockProducer<>(false, null, new StringSerializer(), new ByteArraySerializer());
    private final Queue<Runnable> thread = new ArrayDeque<>();
    private final BoundedProducer sender = new BoundedProducer(broker, thread::add, 3);

    @Test
    void theCallerNeverTouchesTheProducerAndHearsOnceAllAreAcknowledged() {
        CompletableFuture<List<Appended>> write = send(2);
        assertThat(broker.history()).isEmpty();
        thread.remove().run();
        broker.completeNext();
        assertThat(write).isNotDone();
        broker.completeNext();
        assertThat(write.join()).extracting(Appended::offset).containsExactly(0L, 1L);
        assertThat(sender.inFlight()).isZero();
    }

    @Test
    void pastTheCapAWriteIsShedUntilTheProducerHasLetGo() {
        CompletableFuture<List<Appended>> stuck = send(3);
        thread.remove().run();
        broker.errorNext(new TimeoutException());
        assertThatThrownBy(stuck::join).cause().hasFieldOrPropertyWithValue("status", 503);
        assertThatThrownBy(send(1)::join).cause().hasFieldOrPropertyWithValue("status", 429);
        broker.flush();
        assertThat(send(3)).isNotDone();
    }

    @Test
    void aWriteThatWasGivenUpIsNotSentLater() {
        send(2).cancel(false);
        thread.remove().run();
        assertThat(broker.history()).isEmpty();
        assertThat(sender.inFlight()).isZero();
    }

    private CompletableFuture<List<Appended>> send(int records) {
        CompletableFuture<List<Appended>> write = new CompletableFuture<>();
        sender.send(Collections.nCopies(records, new ProducerRecord<>("t", "k", new byte[1])), write, write::complete);
        return write;
    }
}
