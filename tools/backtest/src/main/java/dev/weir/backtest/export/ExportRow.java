package dev.weir.backtest.export;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weir.model.decision.RuleName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An event as one flat row. Beyond the first columns, each is named by the path that a rule would read. */
final class ExportRow {
    /** Every row has these, with null for what is absent. */
    static final List<String> FIRST_COLUMNS = List.of(
            "id",
            "type",
            "time",
            "verdict",
            "label",
            "labelTime",
            "status",
            "score",
            "revision",
            "policyVersion",
            "truncated",
            "rules",
            "shadowRules",
            "actions",
            "merchantPolicyVersion",
            "erased");

    static final String LISTS = "lists.";

    private static final List<String> ROOTS =
            List.of("event", "features", "merchantFeatures", "fingerprint", "profile");

    private ExportRow() {}

    /** Takes an item of /v1/export. */
    static Map<String, JsonNode> of(JsonNode item) {
        JsonNode decision = item.path("decision");
        Map<String, JsonNode> row = new LinkedHashMap<>();
        for (String column : FIRST_COLUMNS) {
            row.put(
                    column,
                    item.optional(column).or(() -> decision.optional(column)).orElse(NullNode.instance));
        }
        row.put("rules", ids(decision.path("reasons")));
        row.put("shadowRules", ids(decision.path("shadow")));
        row.put("actions", spaced(decision.path("actions").valueStream().map(JsonNode::asText)));
        ROOTS.forEach(root -> flatten(root, decision.path(root), row));
        decision.path("models").forEachEntry((name, model) -> row.put("models." + name, model.path("score")));
        decision.path("lists")
                .forEach(entry -> row.put(LISTS + entry.path("list").asText(), BooleanNode.TRUE));
        return row;
    }

    private static void flatten(String path, JsonNode value, Map<String, JsonNode> row) {
        if (value.isObject()) {
            value.forEachEntry((name, inner) -> flatten(path + "." + name, inner, row));
        } else if (!value.isMissingNode()) {
            row.put(path, value);
        }
    }

    private static JsonNode ids(JsonNode reasons) {
        return spaced(reasons.valueStream()
                .map(reason -> new RuleName(
                                reason.path("merchantId").textValue(),
                                reason.path("rule").asText())
                        .toString()));
    }

    private static JsonNode spaced(Stream<String> words) {
        return TextNode.valueOf(words.collect(joining(" ")));
    }
}
