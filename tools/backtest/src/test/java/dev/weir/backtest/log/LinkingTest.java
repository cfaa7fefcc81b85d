package dev.weir.backtest.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.Event;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Logged;
import dev.weir.model.outcome.LabelChange;
import dev.weir.model.outcome.PaymentFound;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Times are in days. History is 31 of them, and the label span 180. */
class LinkingTest {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private final List<Row> given = new ArrayList<>();

    @Test
    void anOutcomeFindsTheLatestPaymentWithinTheSpanInAnyOrder() {
        outcome("chargeback", "early", "a", 0);
        outcome("chargeback", "tied", "a", 1);
        pay("a", 1);
        pay("a", 40);
        outcome("chargeback_reversal", "last", "a", 220);
        outcome("chargeback", "late", "a", 221);
        outcome("chargeback", "stray", "b", 222);

        for (int order = 0; order < 2; order++) {
            assertThat(linked(Set.of()))
                    .containsExactlyInAnyOrder(
                            "early at 0 finds nothing",
                            "tied at 1 finds 1",
                            "a at 1 is fraud from 1",
                            "a at 40 is legitimate from 220",
                            "last at 220 finds 40",
                            "late at 221 finds nothing",
                            "stray at 222 finds nothing");
            Collections.reverse(given);
        }
    }

    @Test
    void anOutcomeOfAnotherMerchantFindsAndLabelsNothing() {
        given.add(Row.unlabelled(logged("\"type\": \"transaction\", \"merchantId\": \"shop\"", "a", 0)));
        given.add(Row.unlabelled(
                logged("\"type\": \"chargeback\", \"transactionId\": \"a\", \"merchantId\": \"other\"", "c", 1)));

        assertThat(linked(Set.of())).containsExactly("a at 0", "c at 1 finds nothing");
    }

    @Test
    void aRepeatedIdGivesNoLabel() {
        pay("a", 0);
        labelled("a", 1, Label.FRAUD, 2);
        pay("b", 1);
        outcome("chargeback", "c", "a", 3);
        outcome("chargeback_reversal", "r", "a", 4);
        outcome("chargeback", "c", "a", 5);
        outcome("chargeback", "c", "b", 6);

        assertThat(linked(Set.of(Label.FRAUD)))
                .contains("a at 0 is legitimate from 4", "b at 1", "c at 3 finds 0", "c at 5", "c at 6")
                .noneMatch(row -> row.contains("learns"));
    }

    @Test
    void ownLabelsAreLoggedOnlyIfAFeatureCanTell() {
        labelled("read", 0, Label.FRAUD, 7);
        labelled("unread", 0, Label.LEGITIMATE, 7);
        labelled("cleared", 0, Label.LEGITIMATE, 7);
        outcome("chargeback", "c", "cleared", 3);
        labelled("afterwards", 7, Label.FRAUD, 14);

        assertThat(linked(Set.of(Label.FRAUD)))
                .contains("cleared at 0 is legitimate from 7", "afterwards at 7 is fraud from 14")
                .filteredOn(row -> row.contains("learns"))
                .containsExactly("read learns fraud at 7", "cleared learns legitimate at 7");
        assertThat(linked(Set.of())).noneMatch(row -> row.contains("learns"));
    }

    @Test
    void noPaymentSeesItsOwnLabel() {
        labelled("a", 0, Label.FRAUD, 0);
        pay("b", 1);

        assertThat(link(Set.of(Label.FRAUD))).extracting(Row::timeMillis).containsExactly(0L, 1L, DAY);
    }

    @Test
    void noPaymentSeesItsOwnOutcomeOrResolution() {
        outcome("chargeback", "c", "a", 0);
        pay("a", 0);
        Event payment = ((Input.EventPosted) given.get(1).input()).event();
        Input resolved = new Input.Labelled(payment, Instant.EPOCH, LabelChange.resolved(Label.FRAUD, 0, 0));
        given.add(Row.unlabelled(new Logged(0, 0, 2, resolved)));

        assertThat(link(Set.of()))
                .extracting(row -> row.timeMillis() + ": " + inWords(row))
                .containsExactly("0: a at 0 is fraud from 0", "1: c at 0 finds 0", "1: a learns fraud at 0");
    }

    private void pay(String id, int day) {
        given.add(Row.unlabelled(logged("\"type\": \"transaction\"", id, day)));
    }

    private void labelled(String id, int day, Label label, int labelDay) {
        given.add(new Row(logged("\"type\": \"transaction\"", id, day), label, labelDay * DAY));
    }

    private void outcome(String type, String id, String payment, int day) {
        given.add(Row.unlabelled(
                logged("\"type\": \"%s\", \"transactionId\": \"%s\"".formatted(type, payment), id, day)));
    }

    private Logged logged(String fields, String id, int day) {
        Event event = Json.read("{\"id\": \"%s\", %s}".formatted(id, fields).getBytes(UTF_8), Event.class);
        return new Logged(day * DAY, 0, given.size(), Input.EventPosted.of(event));
    }

    private List<String> linked(Set<Label> labelsRead) {
        return link(labelsRead).stream().map(LinkingTest::inWords).toList();
    }

    private List<Row> link(Set<Label> labelsRead) {
        try (SortedRows rows = new SortedRows();
                SortedRows linked = new SortedRows()) {
            given.forEach(rows::add);
            Linking.link(rows, JoinSettings.INITIAL, labelsRead, linked, () -> {});
            List<Row> all = new ArrayList<>();
            linked.inOrder().forEachRemaining(all::add);
            return all;
        }
    }

    private static String inWords(Row row) {
        String at = " at " + row.timeMillis() / DAY;
        if (row.input() instanceof Input.Labelled labelled) {
            return labelled.event().id() + " learns "
                    + labelled.change().label().jsonName() + at;
        }
        Input.EventPosted posted = (Input.EventPosted) row.input();
        String event = posted.event().id() + at;
        PaymentFound found = posted.found();
        if (found != null) {
            return event + " finds "
                    + (found.time() == null ? "nothing" : found.time().toEpochMilli() / DAY);
        }
        return row.labelMillis() == null
                ? event
                : event + " is " + row.label().jsonName() + " from " + row.labelMillis() / DAY;
    }
}
