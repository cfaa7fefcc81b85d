package dev.weir.alert.console.queue;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.console.web.Formats;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.review.alerts.AlertFilter;
import dev.weir.alert.review.alerts.AlertGroups;
import dev.weir.alert.review.alerts.AlertScan;
import dev.weir.alert.review.alerts.ShownAlerts;
import dev.weir.kit.http.Query;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which events the queue or the search over all decisions shows: the API's filters, in normal form, and a field to group
 * by. In the queue the status is "open" unless it is given, and may be "all".
 *
 * @param path that of the page
 */
public record EventView(
        String path, Map<String, String> terms, @Nullable Field by) {
    private static final String ALL = "all";

    private static final Set<String> QUEUE_CONTROLS =
            Set.of("status", "rule", "verdict", "assignee", "unassigned", "from", "until", Links.MERCHANT);
    private static final Set<String> SEARCH_CONTROLS =
            Set.of("rule", "shadow", "verdict", "label", "type", "from", "until", Links.MERCHANT);
    private static final Map<String, String> CHIP_LABELS = Map.of(
            "shadow", "Shadow rule",
            "label", "Label",
            "type", "Type",
            "status", "Status",
            "assignee", "Assignee",
            "unassigned", "Unassigned");

    /** A filter that has no control of its own, and the view without it. */
    public record Chip(String name, String label, String value, String without) {}

    public record Term(String name, String value) {}

    static EventView read(String path, RoutingContext http, NormalForms forms) {
        Query query = Query.lenient(http);
        return read(path, query.names(), query::text, forms);
    }

    static EventView read(String path, Set<String> names, Function<String, @Nullable String> given, NormalForms forms) {
        Map<String, String> terms = new TreeMap<>();
        if (path.equals(Links.ALERTS)) {
            terms.put("status", AlertStatus.OPEN.jsonName());
        }
        for (String name : AlertFilter.namesWith(names)) {
            String raw = given.apply(name);
            if (raw != null) {
                terms.put(
                        name,
                        Field.named(name).map(field -> forms.of(field, raw)).orElse(raw));
            }
        }
        String by = given.apply("by");
        return new EventView(path, terms, by == null ? null : Field.fromString(by));
    }

    EventFilter filter(NormalForms forms) {
        return AlertFilter.read((ofAnyStatus() ? with("status", null) : this).terms, forms);
    }

    ShownAlerts.View asDrawn(Drawn drawn, NormalForms forms) {
        EventView inAnyState = with("status", null)
                .with("assignee", null)
                .with("unassigned", null)
                .with("label", null);
        return new ShownAlerts.View(new AlertScan(filter(forms), drawn.seen()), inAnyState.filter(forms));
    }

    EventView with(String name, @Nullable String value) {
        Map<String, String> changed = new TreeMap<>(terms);
        changed.compute(name, (key, old) -> value);
        return new EventView(path, changed, by);
    }

    @Nullable
    String merchantId() {
        return terms.get(Links.MERCHANT);
    }

    String href() {
        return Links.with(withTerms(path), "by", by == null ? null : by.jsonName());
    }

    String exportHref() {
        return withTerms(path + "/export");
    }

    public boolean ofAlerts() {
        return path.equals(Links.ALERTS);
    }

    public boolean ofAnyStatus() {
        return term("status").equals(ALL);
    }

    /** Empty if it is not set. */
    public String term(String name) {
        return terms.getOrDefault(name, "");
    }

    /** As a datetime-local control takes it. */
    public String localTime(String name) {
        return terms.containsKey(name)
                ? Formats.exact(Fields.time(name, term(name))).replace("Z", "")
                : "";
    }

    public List<Term> allTerms() {
        return terms.entrySet().stream()
                .map(term -> new Term(term.getKey(), term.getValue()))
                .toList();
    }

    public List<Chip> chips() {
        return allTerms().stream()
                .filter(term -> !(ofAlerts() ? QUEUE_CONTROLS : SEARCH_CONTROLS).contains(term.name()))
                .map(term -> new Chip(
                        term.name(),
                        Field.named(term.name())
                                .map(Formats::label)
                                .orElse(CHIP_LABELS.getOrDefault(term.name(), term.name())),
                        term.value(),
                        with(term.name(), null).href()))
                .toList();
    }

    public String byName() {
        return by == null ? "" : by.jsonName();
    }

    /** The choices of a control, with the present value even if its rule or its key is gone. */
    public List<String> among(String name, List<String> choices) {
        return Stream.concat(choices.stream(), Stream.ofNullable(terms.get(name)))
                .distinct()
                .toList();
    }

    public List<String> verdicts() {
        return Stream.of(Verdict.values()).map(Verdict::jsonName).toList();
    }

    /** By more than the status and the merchant, which have their own places on the page. */
    public boolean narrowed() {
        return !with(Links.MERCHANT, null).terms.keySet().stream()
                .allMatch(name -> ofAlerts() && name.equals("status"));
    }

    public String clearedHref() {
        return Links.with(path, Links.MERCHANT, merchantId());
    }

    public List<String> statuses() {
        return Stream.concat(Stream.of(AlertStatus.values()).map(AlertStatus::jsonName), Stream.of(ALL))
                .toList();
    }

    public String statusHref(String status) {
        return with("status", status).href();
    }

    public String groupHref(AlertGroups.Group group) {
        EventView at = group.merchantId() == null ? this : with(Links.MERCHANT, group.merchantId());
        return at.with(requireNonNull(by).jsonName(), group.value()).withTerms(path);
    }

    /** Where to ask something about this view as it was drawn. */
    public String askHref(String question, Drawn drawn) {
        return Links.with(withTerms(path + "/" + question), "drawn", drawn.text());
    }

    private String withTerms(String address) {
        String href = address;
        for (Term term : allTerms()) {
            href = Links.with(href, term.name(), term.value());
        }
        return href;
    }
}
