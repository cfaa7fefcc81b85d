package dev.weir.model.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What an answer may still tell once some events are erased. It takes the JSON of a decision or of an imported event.
 * The result is the same however often, and in whichever order, erasures are applied.
 *
 * <p>It names what stays, so a field that a later release adds is erased until somebody decides otherwise.
 */
public final class Redaction {
    /** Stands in for a text that may have told of the person, such as a comment. */
    public static final String ERASED_TEXT = "(erased)";

    /** Stands in for an erased event's content hash, from which its values could be guessed. */
    public static final String ERASED_HASH = "erased";

    private static final Set<String> KEPT_OF_ANSWER = Set.of(
            "type",
            "id",
            "time",
            "status",
            "revision",
            "verdict",
            "score",
            "policyVersion",
            "merchantScore",
            "merchantPolicyVersion",
            "actions",
            "reasons",
            "shadow",
            "skipped",
            "models",
            "link",
            "linked",
            "truncated",
            // These are emptied.
            "event",
            "fingerprint",
            "lists",
            "features",
            "profile");

    private static final Set<String> KEPT_OF_ROW = Set.of("type", "id", "time", "amount", "currency", "merchantId");
    private static final Set<String> IMPERSONAL = Set.of("amount", "currency", "baseAmount", "merchantId");

    private Redaction() {}

    /** Returns the same array if the erasures leave nothing to take from it. */
    public static byte[] apply(byte[] json, ErasedEvents erased) {
        return erased.isEmpty()
                ? json
                : edited(json, answer -> {
                    if (isErased(answer, erased)) {
                        erase(answer);
                    } else {
                        blankRows(answer, erased::containsRow);
                    }
                });
    }

    public static Decision apply(Decision decision, ErasedEvents erased) {
        return erased.isEmpty() ? decision : Json.read(apply(Json.bytes(decision), erased), Decision.class);
    }

    /** For a person's own copy of a decision, in which the rows of {@code last} may be other people's. */
    public static byte[] withBlankRows(byte[] json) {
        return edited(json, answer -> blankRows(answer, (key, time) -> true));
    }

    /** The events that the rows of its {@code last} features show. */
    public static Set<EventKey> shownBy(Decision decision) {
        Set<EventKey> shown = new HashSet<>();
        for (Map<String, Object> features : List.of(decision.features(), decision.merchantFeatures())) {
            for (Object value : features.values()) {
                if (value instanceof List<?> rows) {
                    for (Object row : rows) {
                        if (row instanceof Map<?, ?> fields
                                && fields.get("type") instanceof String type
                                && fields.get("id") instanceof String id) {
                            shown.add(new EventKey(type, id));
                        }
                    }
                }
            }
        }
        return shown;
    }

    private static byte[] edited(byte[] json, Consumer<ObjectNode> edit) {
        ObjectNode before = Json.read(json, ObjectNode.class);
        ObjectNode after = before.deepCopy();
        edit.accept(after);
        return after.equals(before) ? json : Json.bytes(after);
    }

    /** An outcome goes with its payment if it has inherited anything of the person, as one may that was on its way. */
    private static boolean isErased(ObjectNode answer, ErasedEvents erased) {
        JsonNode link = answer.path("link");
        return erased.contains(keyOf(answer), timeOf(answer))
                || (link.has("paymentTime")
                        && link.path("inherited").valueStream().anyMatch(name -> !IMPERSONAL.contains(name.asText()))
                        && erased.contains(
                                new EventKey(
                                        Event.TRANSACTION,
                                        answer.at("/event/transactionId").asText()),
                                Instant.parse(link.path("paymentTime").asText())));
    }

    private static void erase(ObjectNode answer) {
        answer.retain(KEPT_OF_ANSWER);
        Event event = Json.read(Json.bytes(answer.path("event")), Event.class);
        answer.set("event", Json.read(Json.bytes(event.erased()), JsonNode.class));
        List.of("lists", "features", "profile").forEach(name -> empty(answer.path(name)));
        if (answer.path("fingerprint") instanceof ObjectNode fingerprint) {
            fingerprint.retain("status");
        }
        if (answer.path("link") instanceof ObjectNode link) {
            link.retain("paymentTime");
        }
        answer.path("models").forEach(model -> empty(model.path("top")));
        for (ObjectNode reason : reasonsOf(answer)) {
            empty(reason.path("values"));
            eraseError(reason);
        }
        answer.put("erased", true);
    }

    /** An expression may have copied any text out of a row, so with a row go all features that are no plain numbers. */
    private static void blankRows(ObjectNode answer, BiPredicate<EventKey, Instant> goes) {
        List<JsonNode> holders = new ArrayList<>(List.of(answer.path("features"), answer.path("merchantFeatures")));
        reasonsOf(answer).forEach(reason -> holders.add(reason.path("values")));
        List<ObjectNode> rows = holders.stream()
                .flatMap(JsonNode::valueStream)
                .filter(JsonNode::isArray)
                .flatMap(JsonNode::valueStream)
                .filter(row -> isRow(row) && goes.test(keyOf(row), timeOf(row)))
                .map(ObjectNode.class::cast)
                .toList();
        if (rows.isEmpty()) {
            return;
        }
        rows.forEach(row -> row.retain(KEPT_OF_ROW));
        dropTexts(answer.path("features"), "");
        dropTexts(answer.path("merchantFeatures"), "");
        for (ObjectNode reason : reasonsOf(answer)) {
            dropTexts(reason.path("values"), "features.");
            eraseError(reason);
        }
    }

    private static void dropTexts(JsonNode holder, String prefix) {
        if (holder instanceof ObjectNode values) {
            values.remove(values.propertyStream()
                    .filter(one -> one.getKey().startsWith(prefix) && mayHoldText(one.getValue()))
                    .map(Map.Entry::getKey)
                    .toList());
        }
    }

    private static boolean mayHoldText(JsonNode value) {
        return value.isArray()
                ? value.valueStream().anyMatch(item -> !isRow(item) && mayHoldText(item))
                : value.isTextual() || value.isObject();
    }

    private static boolean isRow(JsonNode node) {
        if (!node.path("type").isTextual() || !node.path("id").isTextual()) {
            return false;
        }
        try {
            timeOf(node);
            return true;
        } catch (DateTimeParseException madeByAnExpression) {
            return false;
        }
    }

    /** An error may quote a value. */
    private static void eraseError(ObjectNode reason) {
        if (reason.has("error")) {
            reason.put("error", ERASED_TEXT);
        }
    }

    private static List<ObjectNode> reasonsOf(ObjectNode answer) {
        return Stream.of("reasons", "shadow")
                .flatMap(name -> answer.path(name).valueStream())
                .map(ObjectNode.class::cast)
                .toList();
    }

    private static void empty(JsonNode node) {
        if (node instanceof ContainerNode<?> container) {
            container.removeAll();
        }
    }

    private static Instant timeOf(JsonNode node) {
        return Instant.parse(node.path("time").asText());
    }

    private static EventKey keyOf(JsonNode node) {
        return new EventKey(node.path("type").asText(), node.path("id").asText());
    }
}
