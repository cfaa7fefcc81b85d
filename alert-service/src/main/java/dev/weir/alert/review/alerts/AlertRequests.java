package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.index.Bulk;
import dev.weir.alert.index.Paging;
import dev.weir.alert.review.AlertStatus;
import dev.weir.alert.review.EventAt;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.JsonInput;
import dev.weir.model.list.ListEntryReader;
import dev.weir.policy.text.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the bodies of calls about alerts. Throws {@link InvalidInputException}. */
final class AlertRequests {
    static final List<String> SELECTION = List.of("alerts", "filter", "after");
    static final List<String> RESOLUTION = List.of("status", "comment", "block");

    private static final String FOR_EVER = "ever";
    private static final Duration LONGEST_BLOCK = Duration.ofDays(36_500);

    private final NormalForms forms;
    private final Clock clock;

    AlertRequests(NormalForms forms, Clock clock) {
        this.forms = forms;
        this.clock = clock;
    }

    static Fields fields(byte[] body, List<String> known, List<String> alsoKnown) {
        return Fields.of(
                JsonInput.parse(body),
                Stream.concat(known.stream(), alsoKnown.stream()).toList());
    }

    Selection selection(Fields body) {
        JsonNode alerts = body.node("alerts");
        JsonNode filter = body.node("filter");
        if (alerts != null && filter == null) {
            return new Selection.Named(Bulk.read("alerts", alerts, Selection.MAX_ALERTS, AlertRequests::key));
        }
        if (alerts != null || filter == null) {
            throw new InvalidInputException("alerts", "or filter is required, but not both");
        }
        return new Selection.Matching(Bulk.object("filter", filter, this::filter), Paging.id(body.text("after")));
    }

    Resolution resolution(Fields body) {
        JsonNode block = body.node("block");
        return new Resolution(
                AlertStatus.named(Fields.required("status", body.text("status"))),
                body.text("comment"),
                block == null ? null : Bulk.object("block", block, this::blocking));
    }

    private static EventKey key(JsonNode json) {
        Fields fields = Fields.of(json, Set.of("type", "id"));
        return EventAt.key(
                Fields.required("type", fields.text("type")), Fields.required("id", fields.identifier("id")));
    }

    /** A blank value is refused, and so is no value at all: ignoring it would widen the action to other alerts. */
    private AlertFilter filter(JsonNode json) {
        Fields fields = Fields.of(json, AlertFilter.NAMES);
        if (json.isEmpty()) {
            throw new InvalidInputException("status", "or another filter is required");
        }
        return AlertFilter.read(
                name -> Optional.ofNullable(json.get(name))
                        .map(value ->
                                value.isBoolean() ? value.asText() : Fields.required(name, fields.identifier(name))),
                forms);
    }

    private Resolution.Blocking blocking(JsonNode json) {
        Fields fields = Fields.of(json, Set.of("fields", "list", "for", "until"));
        JsonNode names = Fields.required("fields", fields.node("fields"));
        if (!names.isArray() || names.isEmpty()) {
            throw wrongFields();
        }
        Set<Field> blocked = names.valueStream()
                .map(name -> Field.named(name.asText()).filter(Field::isEntity).orElseThrow(AlertRequests::wrongFields))
                .collect(Collectors.toSet());
        return new Resolution.Blocking(
                blocked, ListEntryReader.listName(requireNonNullElse(fields.text("list"), "block")), end(fields));
    }

    private @Nullable Instant end(Fields block) {
        String length = block.text("for");
        Instant until = block.time("until");
        if ((length == null) == (until == null)) {
            throw new InvalidInputException("for", "or until is required, but not both");
        }
        if (length == null || length.equals(FOR_EVER)) {
            return until;
        }
        return Durations.parse(length)
                .filter(parsed -> !parsed.isZero() && parsed.compareTo(LONGEST_BLOCK) <= 0)
                .map(parsed -> Instant.ofEpochMilli(clock.millis()).plus(parsed))
                .orElseThrow(() -> new InvalidInputException("for", "must be \"ever\", or " + Durations.FORMAT));
    }

    private static InvalidInputException wrongFields() {
        return new InvalidInputException("fields", "must be an array of some of " + Field.ENTITIES);
    }
}
