package dev.weir.alert.console.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.Samples;
import dev.weir.alert.reference.lists.Block;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.alerts.AlertDesk;
import dev.weir.alert.review.alerts.Selection;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.events.EventFilter;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static final List<Selection> EVERYTHING = List.of(new Selection.Matching(EventFilter.ALL, null));
    private static final ListEntry DEVICE = new ListEntry(Field.DEVICE_ID, "d", null, null, null);

    @Test
    void goesOnToTheLastPageAndTellsEachBlockOnce() {
        Batch batch = Batch.run(
                EVERYTHING,
                chosen ->
                        isFirstPage(chosen) ? done(1000, "more", Block.Effect.ADDED) : done(7, null, Block.Effect.KEPT),
                5000);

        assertThat(batch).isEqualTo(new Batch(1007, List.of(new Block(DEVICE, Block.Effect.ADDED)), null));
    }

    @Test
    void saysSoWhenItStopsAtItsLimit() {
        Batch batch = Batch.run(EVERYTHING, chosen -> done(1000, "more", Block.Effect.KEPT), 2000);

        assertThat(batch.alerts()).isEqualTo(2000);
        assertThat(batch.unfinished()).contains("2,000 alerts");
    }

    @Test
    void anOutageHalfWayDoesNotHideWhatWasDone() {
        Batch batch = Batch.run(
                EVERYTHING, chosen -> isFirstPage(chosen) ? done(1000, "more", Block.Effect.ADDED) : outage(), 5000);

        assertThat(batch.alerts()).isEqualTo(1000);
        assertThat(batch.unfinished()).isEqualTo("Kafka is away");
        assertThatThrownBy(() -> Batch.run(EVERYTHING, chosen -> outage(), 5000))
                .hasMessage("Kafka is away");
    }

    private static boolean isFirstPage(Selection selection) {
        return ((Selection.Matching) selection).after() == null;
    }

    private static AlertDesk.Done done(int alerts, String next, Block.Effect effect) {
        return new AlertDesk.Done(
                Samples.TIME, alerts, next == null ? null : Paging.cursor(next), List.of(new Block(DEVICE, effect)));
    }

    private static AlertDesk.Done outage() {
        throw ProblemException.unavailable("kafka_unavailable", "Kafka is away");
    }
}
