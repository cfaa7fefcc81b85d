package dev.weir.alert.console.lookup;

import dev.weir.alert.console.web.Fact;
import dev.weir.alert.console.web.Links;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.Geo;
import dev.weir.model.json.Times;
import dev.weir.model.outcome.Link;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a decision knew, in the groups that its page shows. */
public record DecisionFacts(
        List<Fact> event, List<Fact> attributes, List<Fact> features, List<Fact> merchantFeatures, List<Fact> profile) {
    static DecisionFacts of(Decision decision, EntityFacts entities) {
        Event event = decision.event();
        List<Fact> fields = new ArrayList<>();
        event.fields().forEach((field, value) -> fields.add(entities.of(field, value, event.merchantId())));
        Optional.ofNullable(event.transactionId()).ifPresent(id -> fields.add(payment(id, decision.link())));
        add(fields, "Base amount", Optional.ofNullable(event.baseAmount()).map(BigDecimal::toPlainString));
        add(fields, "Caller's time", Optional.ofNullable(event.occurredAt()).map(Times::format));
        Optional<Geo> geo = Optional.ofNullable(event.geo());
        add(fields, "IP's country", geo.map(Geo::country));
        add(fields, "IP's network", geo.map(Geo::asn).map(asn -> "AS" + asn));
        add(fields, "Anonymous IP", geo.map(Geo::anonymous).map(anonymous -> anonymous ? "yes" : "no"));
        return new DecisionFacts(
                fields,
                Fact.of(event.attributes()),
                Fact.of(decision.features()),
                Fact.of(decision.merchantFeatures()),
                Fact.of(decision.profile()));
    }

    /** An earlier release's outcomes have no link. */
    private static Fact payment(String id, @Nullable Link link) {
        if (link == null) {
            return new Fact("Payment", id, Links.decision(Event.TRANSACTION, id));
        }
        return link.paymentTime() == null
                ? new Fact("Payment, not found", id, null)
                : new Fact("Payment", id, Links.decision(Event.TRANSACTION, id, link.paymentTime()));
    }

    private static void add(List<Fact> facts, String name, Optional<String> value) {
        value.ifPresent(text -> facts.add(new Fact(name, text, null)));
    }
}
