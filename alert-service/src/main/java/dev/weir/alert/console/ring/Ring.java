package dev.weir.alert.console.ring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterators;
import dev.weir.alert.console.queue.EventLine;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.request.EntityFields;
import dev.weir.alert.request.Portion;
import dev.weir.alert.review.alerts.Blocker;
import dev.weir.ledger.events.EntityGraph;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.index.Place;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.json.Json;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entities around one, and their payments.
 *
 * @param payments the decided ones, newest first. A hub's are strangers', and are left out unless it is the centre.
 * @param allPayments false if there are more, further from the centre or older
 */
public record Ring(EntityGraph graph, List<EventLine> payments, boolean allPayments) {
    static final int MAX_PAYMENTS = 300;

    /** An entity, with its place among the graph's nodes. */
    public record Member(int number, EntityGraph.Node node) {
        public String href() {
            return Links.with(Links.entity(node.field(), node.value()), Links.MERCHANT, node.merchantId());
        }

        /** To block a merchant from here would stop all of its shoppers. */
        public boolean blockable() {
            return !node.field().equals(Field.MERCHANT_ID);
        }

        /** Names it in a form. */
        public String tick() {
            return node.field().jsonName() + "/" + URLEncoder.encode(requireNonNullElse(node.merchantId(), ""), UTF_8)
                    + "/" + node.value();
        }
    }

    /** The reader must be narrowed to the merchant that the graph was. */
    static Ring of(EntityGraph graph, UserIds userIds, EventQueries events) {
        NavigableMap<Place, EventRow> payments = new TreeMap<>(Comparator.reverseOrder());
        boolean all = true;
        for (int next = 0; all && next < graph.nodes().size(); next++) {
            EntityGraph.Node node = graph.nodes().get(next);
            if (next == 0 || !node.hub()) {
                int room = MAX_PAYMENTS - payments.size();
                EventQueries.Found found = events.ofPerson(node.field(), node.merchantId(), userIds)
                        .find(
                                EventFilter.of(Map.of(node.field(), node.value())),
                                event -> isDecidedPayment(event) && !payments.containsKey(event.place()),
                                null,
                                room + 1);
                found.events().stream().limit(room).forEach(event -> payments.put(event.place(), event));
                all = found.resumeBelow() == null && found.events().size() <= room;
            }
        }
        List<EventLine> lines = Portion.firstOf(
                        Iterators.transform(events.open(List.copyOf(payments.values())), EventLine::of))
                .items();
        return new Ring(graph, lines, all && lines.size() == payments.size());
    }

    /** From {@link Member#tick}. An entity that is no merchant's own is taken as seen at the given one. */
    static Blocker.Sighting ticked(String tick, @Nullable String merchantId) {
        String[] parts = tick.split("/", 3);
        if (parts.length < 3 || !parts[1].matches("([^%]|%\\p{XDigit}{2}){0,2000}+")) {
            throw new InvalidInputException("entities", "must be chosen again: reload the page");
        }
        return new Blocker.Sighting(
                EntityFields.require("entities", Field.fromString(parts[0])),
                parts[2],
                parts[1].isEmpty() ? merchantId : URLDecoder.decode(parts[1], UTF_8));
    }

    public EntityGraph.Node centre() {
        return graph.nodes().get(0);
    }

    public int maxEntities() {
        return EntityGraph.MAX_NODES;
    }

    public int maxEvents() {
        return EntityGraph.HUB_EVENTS;
    }

    public List<Member> members() {
        return IntStream.range(0, graph.nodes().size())
                .mapToObj(number -> new Member(number, graph.nodes().get(number)))
                .toList();
    }

    /** For the page's script: the edges, and for each payment in turn the numbers of its entities. */
    public String json() {
        List<Member> members = members();
        List<List<Integer>> entities = payments.stream()
                .map(line -> members.stream()
                        .filter(member -> has(line.event(), member.node()))
                        .map(Member::number)
                        .toList())
                .toList();
        return Json.text(Map.of("edges", graph.edges(), "payments", entities));
    }

    private static boolean has(EventRow event, EntityGraph.Node node) {
        return node.value().equals(event.fields().get(node.field()))
                && (node.merchantId() == null || node.merchantId().equals(event.merchantId()));
    }

    private static boolean isDecidedPayment(EventRow event) {
        return event.type().equals(Event.TRANSACTION) && !event.isImported();
    }
}
