package dev.weir.backtest.log;

import static java.util.Objects.requireNonNull;

import dev.weir.backtest.disk.DiskSort;
import dev.weir.backtest.disk.SortKeys;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Label;
import dev.weir.model.event.Placeholders;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.outcome.LabelChange;
import dev.weir.model.outcome.LabelState;
import dev.weir.model.outcome.PaymentFound;
import java.time.Instant;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Does for rows what the ledger does for live traffic: it finds each outcome's payment, settles each event's label, and
 * logs an event's own label for when it arrived. It sorts by id on disk, and holds one event at a time.
 *
 * <p>An outcome's payment is the latest with that id, from the label span before it up to its own millisecond, both
 * included, unless the two name different merchants.
 * A row that the job will turn away, because it repeats an id within history, gives and takes nothing.
 */
public final class Linking {
    /** An event that the job will admit, and what has been said of it so far. */
    private static final class Subject {
        final byte[] key;
        final Row row;
        final Event event;
        LabelState said = LabelState.NONE;

        Subject(byte[] key, Row row, Event event) {
            this.key = key;
            this.row = row;
            this.event = event;
        }
    }

    private final JoinSettings settings;
    private final Placeholders placeholders;
    private final Set<Label> labelsRead;
    private final long lastMillis;
    private final DiskSort payments = new DiskSort();
    private final DiskSort others = new DiskSort();
    private final SortedRows linked;
    private final Runnable progress;

    private Linking(
            JoinSettings settings, Set<Label> labelsRead, long lastMillis, SortedRows linked, Runnable progress) {
        this.settings = settings;
        this.placeholders = new Placeholders(settings.placeholders());
        this.labelsRead = labelsRead;
        this.lastMillis = lastMillis;
        this.linked = linked;
        this.progress = progress;
    }

    /**
     * Moves the rows into {@code linked}, and runs {@code progress} for each.
     *
     * @param labelsRead the labels that features read
     */
    public static void link(
            SortedRows rows, JoinSettings settings, Set<Label> labelsRead, SortedRows linked, Runnable progress) {
        new Linking(settings, labelsRead, rows.lastMillis(), linked, progress).link(rows.inOrder());
    }

    private void link(Iterator<Row> rows) {
        try (payments;
                others) {
            rows.forEachRemaining(this::sortById);
            // Outcomes join the payments once their own ids are checked, and so follow those of their millisecond.
            walk(others);
            walk(payments);
        }
    }

    private void sortById(Row row) {
        EventKey key = subjectOf(row.input());
        if (key == null) {
            pass(row);
        } else {
            DiskSort sort = key.type().equals(Event.TRANSACTION) ? payments : others;
            sort.add(SortKeys.of(key, row.timeMillis()), row.bytes());
        }
    }

    private void pass(Row row) {
        linked.add(row);
        progress.run();
    }

    private static @Nullable EventKey subjectOf(Input input) {
        if (input instanceof Input.Labelled labelled) {
            return labelled.event().key();
        }
        return input instanceof Input.EventPosted posted ? posted.event().key() : null;
    }

    private void walk(DiskSort byId) {
        Subject subject = null;
        for (Iterator<DiskSort.Entry> entries = byId.sorted(); entries.hasNext(); ) {
            DiskSort.Entry entry = entries.next();
            if (subject != null && !SortKeys.sameEvent(subject.key, entry.key())) {
                finish(subject);
                subject = null;
            }
            Row row = Row.read(entry.value());
            if (!(row.input() instanceof Input.EventPosted posted)) {
                Input.Labelled labelled = (Input.Labelled) row.input();
                note(subject, labelled.change());
                pass(after(labelled.time().toEpochMilli(), row));
            } else if (posted.found() != null) {
                pass(withPayment(row, posted, subject));
            } else if (subject != null && row.timeMillis() - subject.row.timeMillis() <= settings.historyMillis()) {
                pass(row);
            } else {
                finish(subject);
                subject = new Subject(entry.key(), row, posted.event());
            }
        }
        finish(subject);
    }

    private Row withPayment(Row outcome, Input.EventPosted posted, @Nullable Subject payment) {
        if (payment == null || outcome.timeMillis() - payment.row.timeMillis() > settings.labelMillis()) {
            return outcome;
        }
        PaymentFound found = new PaymentFound(payment.event, Instant.ofEpochMilli(payment.row.timeMillis()))
                .forOutcome(posted.event(), placeholders);
        if (found.payment() == null) {
            return outcome;
        }
        Row later = after(payment.row.timeMillis(), outcome);
        note(payment, LabelChange.of(posted.event(), later.timeMillis()));
        return later.with(posted.with(found));
    }

    /** Within a millisecond labels and outcomes come first, and no payment may see its own. */
    private static Row after(long paymentMillis, Row row) {
        return row.timeMillis() > paymentMillis ? row : row.at(paymentMillis + 1);
    }

    private static void note(@Nullable Subject subject, @Nullable LabelChange change) {
        if (subject != null && change != null) {
            subject.said = subject.said.after(change);
        }
    }

    private void finish(@Nullable Subject subject) {
        if (subject == null) {
            return;
        }
        Row row = settled(subject);
        if (subject.event.isOutcome()) {
            EventKey payment = new EventKey(Event.TRANSACTION, requireNonNull(subject.event.transactionId()));
            Input searching = ((Input.EventPosted) row.input()).with(PaymentFound.NOTHING);
            payments.add(
                    SortKeys.of(payment, row.timeMillis()), row.with(searching).bytes());
        } else {
            pass(row);
            logOwnLabel(subject);
        }
    }

    /** An own label with no time counts as the earliest word. */
    private static Row settled(Subject subject) {
        Row row = subject.row;
        LabelChange own =
                LabelChange.given(row.label(), row.labelMillis() == null ? row.timeMillis() : row.labelMillis());
        return (own == null ? subject.said : subject.said.after(own))
                .current()
                .filter(change -> !change.equals(own))
                .map(change -> new Row(row.logged(), change.label(), change.timeMillis()))
                .orElse(row);
    }

    /** A label that no feature reads matters only if it may replace one that a feature does. */
    private void logOwnLabel(Subject subject) {
        Row row = subject.row;
        boolean matters =
                labelsRead.contains(row.label()) || (!labelsRead.isEmpty() && !subject.said.equals(LabelState.NONE));
        if (!matters || row.labelMillis() == null) {
            return;
        }
        LabelChange change = LabelChange.given(row.label(), row.labelMillis());
        if (change != null && row.labelMillis() <= lastMillis) {
            Input labelled = new Input.Labelled(subject.event, Instant.ofEpochMilli(row.timeMillis()), change);
            linked.add(after(
                    row.timeMillis(),
                    Row.unlabelled(row.logged().with(labelled)).at(row.labelMillis())));
        }
    }
}
