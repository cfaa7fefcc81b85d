package dev.weir.ledger.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.model.event.CardNumbers;
import dev.weir.model.log.Wire;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What an analyst did to some alerts, on the control topic. Each has a key of its own, so compaction keeps them all. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonSubTypes({
    @JsonSubTypes.Type(value = AlertAction.Resolved.class, name = "alert-resolved.v1"),
    @JsonSubTypes.Type(value = AlertAction.Assigned.class, name = "alert-assigned.v1"),
    @JsonSubTypes.Type(value = AlertAction.Commented.class, name = "alert-commented.v1")
})
public sealed interface AlertAction {
    /** The name under which the ledger stores how far it has the actions. */
    String FOLLOWER = "actions";

    List<EventAt> alerts();

    String actor();

    /** Unless it holds for all the alerts, at the action's place in the log, the action is void. */
    @Nullable
    Condition condition();

    /** A name such as "alert.resolved". */
    String action();

    String summary();

    static String newKey() {
        return "alert/" + UUID.randomUUID();
    }

    /** To open, it takes a resolution back. Its events need not be alerts. */
    record Resolved(
            List<EventAt> alerts,
            AlertStatus status,
            @Nullable String comment,
            String actor,
            @Nullable Condition condition)
            implements AlertAction {
        public Resolved {
            alerts = checked(alerts, actor);
            requireNonNull(status, "status");
            comment = CardNumbers.maskedOrNull(comment);
        }

        @Override
        public String action() {
            return status == AlertStatus.OPEN ? "alert.reopened" : "alert.resolved";
        }

        @Override
        public String summary() {
            return status.jsonName() + (comment == null ? "" : ": " + comment);
        }
    }

    /** To nobody, if the assignee is null. */
    record Assigned(
            List<EventAt> alerts,
            @Nullable String assignee,
            String actor,
            @Nullable Condition condition) implements AlertAction {
        public Assigned {
            alerts = checked(alerts, actor);
        }

        @Override
        public String action() {
            return "alert.assigned";
        }

        @Override
        public String summary() {
            return "to " + requireNonNullElse(assignee, "nobody");
        }
    }

    record Commented(
            List<EventAt> alerts,
            String comment,
            String actor,
            @Nullable Condition condition) implements AlertAction {
        public Commented {
            alerts = checked(alerts, actor);
            comment = CardNumbers.masked(requireNonNull(comment, "comment"));
        }

        @Override
        public String action() {
            return "alert.commented";
        }

        @Override
        public String summary() {
            return comment;
        }
    }

    private static List<EventAt> checked(List<EventAt> alerts, String actor) {
        requireNonNull(actor, "actor");
        if (alerts.isEmpty()) {
            throw new IllegalArgumentException("an action needs an alert");
        }
        return List.copyOf(alerts);
    }
}
