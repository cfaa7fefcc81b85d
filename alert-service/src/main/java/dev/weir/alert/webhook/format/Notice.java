package dev.weir.alert.webhook.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Label;
import dev.weir.model.log.DeciderOutput;
import java.time.Instant;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint is told, before it has a format.
 *
 * @param id the webhook-id
 * @param decision null in a test, and for a brake
 * @param previousVerdict null for revision 1
 * @param resolved null unless it tells of a resolution, which happened at the notice's time
 */
public record Notice(
        String id,
        Instant time,
        @Nullable Decision decision,
        @Nullable Verdict previousVerdict,
        @Nullable Resolved resolved,
        @Nullable Braked braked) {
    /**
     * What an analyst made of an event.
     *
     * @param status open if the resolution was taken back
     * @param label the event's, after that
     */
    public record Resolved(Instant eventTime, AlertStatus status, Label label) {}

    /**
     * A rule that its brake has put in shadow.
     *
     * @param policyVersion the version that did so
     * @param merchantId whose policy it is; null for the installation's
     * @param fired on how many of the events within the brake's window
     * @param above the brake's share, such as "20%"
     */
    @Schema(name = "BrakedRule")
    public record Braked(
            String rule,
            long policyVersion,
            @Nullable String merchantId,
            int fired,
            int events,
            String above,
            String within) {}

    @Schema(name = "NoticeType")
    public enum Type {
        CREATED("decision.created"),
        REVISED("decision.revised"),
        RESOLVED("alert.resolved"),
        REOPENED("alert.reopened"),
        BRAKED("policy.braked"),
        TEST("webhook.test");

        private final String jsonName;

        Type(String jsonName) {
            this.jsonName = jsonName;
        }

        public static Type of(Decision decision) {
            return decision.revision() == 1 ? CREATED : REVISED;
        }

        public static Type of(AlertStatus status) {
            return status == AlertStatus.OPEN ? REOPENED : RESOLVED;
        }

        @JsonValue
        public String jsonName() {
            return jsonName;
        }
    }

    /** Every copy of a revision gives the same notice. The time is part of the id, as an old id may be used again. */
    public static Notice of(DeciderOutput.Decided decided) {
        Decision decision = decided.decision();
        String name = decision.time().toEpochMilli() + "/" + decision.revision() + "/"
                + decision.key().text();
        return new Notice(idOf(name), decision.time(), decision, decided.previousVerdict(), null, null);
    }

    public static Notice test(Instant now) {
        return new Notice(id(UUID.randomUUID()), now, null, null, null, null);
    }

    public Type type() {
        if (braked != null) {
            return Type.BRAKED;
        }
        if (resolved != null) {
            return Type.of(resolved.status());
        }
        return decision == null ? Type.TEST : Type.of(decision);
    }

    /** The same id for the same name, on every instance. */
    public static String idOf(String name) {
        return id(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)));
    }

    private static String id(UUID uuid) {
        return "msg_" + uuid.toString().replace("-", "");
    }
}
