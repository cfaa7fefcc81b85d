package dev.weir.alert.webhook.outbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.format.Result;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.log.DeciderOutput;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One notice on its way to one endpoint. It points at its decision and does not hold it.
 *
 * @param subject null in a test, and for a brake
 * @param actor who asked for a test or a redelivery
 * @param queuedAt when its three days began
 * @param dueAt when it is next tried, if it is pending
 * @param failures since it was queued
 * @param attempts the latest few, newest first
 */
public record Delivery(
        String endpointId,
        String id,
        Notice.Type type,
        Instant time,
        @Nullable Subject subject,
        Notice.@Nullable Braked braked,
        @Nullable String actor,
        Status status,
        Instant queuedAt,
        Instant dueAt,
        int failures,
        List<Attempt> attempts)
        implements OutboxRecord {
    public static final String KEY_PREFIX = "webhook-delivery/";

    static final int ATTEMPTS_KEPT = 5;

    @Schema(name = "DeliveryStatus")
    public enum Status {
        PENDING,
        DELIVERED,
        FAILED;

        @JsonValue
        public String jsonName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The status, but with the pending told apart by whether an attempt has failed. */
    public enum Stage {
        WAITING,
        FAILING,
        DELIVERED,
        FAILED;

        public String jsonName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A revision, and the place of the record that is told of.
     *
     * @param resolved if set, that record is on the control topic and the revision is read from the ledger; otherwise it
     *     is the revision itself, on the decisions topic
     */
    public record Subject(
            String type,
            String id,
            int revision,
            Verdict verdict,
            @Nullable Verdict previousVerdict,
            int partition,
            long offset,
            Notice.@Nullable Resolved resolved) {

        boolean names(Decision decision) {
            return type.equals(decision.type()) && id.equals(decision.id()) && revision == decision.revision();
        }
    }

    public record Attempt(Instant time, long durationMs, String result) {}

    public Delivery {
        requireNonNull(endpointId, "endpointId");
        requireNonNull(id, "id");
        requireNonNull(type, "type");
        requireNonNull(time, "time");
        requireNonNull(status, "status");
        requireNonNull(queuedAt, "queuedAt");
        requireNonNull(dueAt, "dueAt");
        attempts = List.copyOf(attempts);
    }

    public static Delivery decided(
            String endpointId, DeciderOutput.Decided decided, int partition, long offset, Instant madeAt, Instant now) {
        Decision decision = decided.decision();
        Subject subject = new Subject(
                decision.type(),
                decision.id(),
                decision.revision(),
                decision.verdict(),
                decided.previousVerdict(),
                partition,
                offset,
                null);
        return queued(endpointId, Notice.of(decided), subject, null, madeAt, now);
    }

    /** Of a subject that was resolved at that time. */
    public static Delivery resolved(String endpointId, Subject subject, Instant time, Instant now) {
        Notice.Resolved resolved = requireNonNull(subject.resolved());
        String id = Notice.idOf(time.toEpochMilli() + "/action " + subject.offset() + "/"
                + resolved.eventTime().toEpochMilli() + "/" + subject.type() + "/" + subject.id());
        return queued(endpointId, new Notice(id, time, null, null, resolved, null), subject, null, time, now);
    }

    /** Of the version that the record at this offset of the reference topic became. */
    public static Delivery ofBrake(String endpointId, Notice.Braked braked, long offset, Instant time, Instant now) {
        String id = Notice.idOf(time.toEpochMilli() + "/brake " + offset + "/" + braked.rule());
        return queued(endpointId, new Notice(id, time, null, null, null, braked), null, null, time, now);
    }

    public static Delivery test(String endpointId, String actor, Instant now) {
        return queued(endpointId, Notice.test(now), null, actor, now, now);
    }

    public static String key(String endpointId, String id) {
        return KEY_PREFIX + endpointId + "/" + id;
    }

    @Override
    public String key() {
        return key(endpointId, id);
    }

    public Stage stage() {
        return switch (status) {
            case PENDING -> failures == 0 ? Stage.WAITING : Stage.FAILING;
            case DELIVERED -> Stage.DELIVERED;
            case FAILED -> Stage.FAILED;
        };
    }

    /** Rather than of a resolution or a brake, or a test. */
    public boolean tellsOfDecision() {
        return subject != null && subject.resolved() == null;
    }

    /** Due now, with three new days. */
    public Delivery again(String askedBy, Instant now) {
        return new Delivery(
                endpointId, id, type, time, subject, braked, askedBy, Status.PENDING, now, now, 0, attempts);
    }

    Delivery after(Result result, Instant began, Instant ended, Backoff backoff) {
        Attempt attempt = new Attempt(began, Duration.between(began, ended).toMillis(), result.detail());
        if (result.kind() == Result.Kind.DELIVERED) {
            return with(Status.DELIVERED, ended, failures, attempt);
        }
        if (ended.isAfter(queuedAt.plus(Backoff.LIFETIME))) {
            return with(Status.FAILED, ended, failures + 1, attempt);
        }
        Duration step = backoff.after(failures + 1);
        Duration wait = step.compareTo(result.retryAfter()) > 0 ? step : result.retryAfter();
        return with(Status.PENDING, ended.plus(wait), failures + 1, attempt);
    }

    Delivery withoutDecision(Instant now) {
        return with(Status.FAILED, now, failures + 1, new Attempt(now, 0, "Weir no longer holds the decision"));
    }

    private Delivery with(Status next, Instant nextDueAt, int nextFailures, Attempt attempt) {
        List<Attempt> latest = Stream.concat(Stream.of(attempt), attempts.stream())
                .limit(ATTEMPTS_KEPT)
                .toList();
        return new Delivery(
                endpointId, id, type, time, subject, braked, actor, next, queuedAt, nextDueAt, nextFailures, latest);
    }

    private static Delivery queued(
            String endpointId,
            Notice notice,
            @Nullable Subject subject,
            @Nullable String actor,
            Instant queuedAt,
            Instant dueAt) {
        return new Delivery(
                endpointId,
                notice.id(),
                notice.type(),
                notice.time(),
                subject,
                notice.braked(),
                actor,
                Status.PENDING,
                queuedAt,
                dueAt,
                0,
                List.of());
    }
}
