package dev.weir.ledger.events;

import dev.weir.ledger.index.Place;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entities around one, linked by the events that they share.
 *
 * @param complete false if it was cut short at {@link #MAX_NODES}, or shows only the newest links of a hub at its centre
 */
public record EntityGraph(List<Node> nodes, List<Edge> edges, boolean complete) {
    public static final int MAX_NODES = 200;

    /** An entity with more events than this links strangers, as a merchant or a mobile network's address does. */
    public static final int HUB_EVENTS = 1_000;

    /**
     * A hub is shown, but not walked through.
     *
     * @param merchantId whose user it is, where user ids are per merchant
     */
    public record Node(
            Field field, String value, @Nullable String merchantId, int depth, long events, long fraud, boolean hub) {}

    private record Entity(
            Field field, String value, @Nullable String merchantId) {}

    /** Its ends are places in {@link #nodes}. */
    public record Edge(int from, int to, int events) {}

    /** With a merchant, only that merchant's events link. */
    public static EntityGraph around(
            Field field, String value, @Nullable String merchantId, int depth, UserIds userIds, EventQueries ledger) {
        Walk walk = new Walk(ledger.ofMerchant(merchantId), userIds);
        return walk.from(walk.entity(field, value, merchantId), depth);
    }

    private static final class Walk {
        private final EventQueries ledger;
        private final UserIds userIds;
        private final List<Node> nodes = new ArrayList<>();
        private final Map<Entity, Integer> numbers = new HashMap<>();
        private final Map<List<Integer>, Integer> links = new LinkedHashMap<>();
        private final Set<Place> seen = new HashSet<>();
        private boolean complete = true;

        Walk(EventQueries ledger, UserIds userIds) {
            this.ledger = ledger;
            this.userIds = userIds;
        }

        Entity entity(Field field, String value, @Nullable String merchantId) {
            return new Entity(field, value, userIds.needsMerchant(field) ? merchantId : null);
        }

        EntityGraph from(Entity centre, int depth) {
            number(centre, 0);
            for (int next = 0; next < nodes.size() && nodes.get(next).depth() < depth; next++) {
                Node node = nodes.get(next);
                if (next == 0 || !node.hub()) {
                    EventQueries.Found found = ledger.ofPerson(node.field(), node.merchantId(), userIds)
                            .find(EventFilter.of(Map.of(node.field(), node.value())), null, HUB_EVENTS);
                    complete &= found.resumeBelow() == null;
                    found.events().stream()
                            .filter(event -> seen.add(event.place()))
                            .forEach(event -> link(event, node.depth() + 1));
                }
                if (nodes.size() == MAX_NODES && !complete) {
                    break;
                }
            }
            List<Edge> edges = links.entrySet().stream()
                    .map(link -> new Edge(link.getKey().get(0), link.getKey().get(1), link.getValue()))
                    .toList();
            return new EntityGraph(nodes, edges, complete);
        }

        private void link(EventRow event, int depth) {
            List<Integer> ends = event.fields().entrySet().stream()
                    .filter(entity -> entity.getKey().isEntity())
                    .map(entity -> number(entity(entity.getKey(), entity.getValue(), event.merchantId()), depth))
                    .filter(Objects::nonNull)
                    .sorted()
                    .toList();
            for (int from = 0; from < ends.size(); from++) {
                for (int to = from + 1; to < ends.size(); to++) {
                    links.merge(List.of(ends.get(from), ends.get(to)), 1, Integer::sum);
                }
            }
        }

        /** Null if the entity is new, and there is no room for it. */
        private @Nullable Integer number(Entity entity, int depth) {
            if (!numbers.containsKey(entity) && nodes.size() == MAX_NODES) {
                complete = false;
                return null;
            }
            return numbers.computeIfAbsent(entity, unused -> {
                Tally totals = ledger.ofPerson(entity.field(), entity.merchantId(), userIds)
                        .totals(entity.field(), entity.value());
                long events = totals.count(Tally.EVENTS);
                boolean hub = entity.field().equals(Field.MERCHANT_ID) || events > HUB_EVENTS;
                nodes.add(new Node(
                        entity.field(),
                        entity.value(),
                        entity.merchantId(),
                        depth,
                        events,
                        totals.count(Tally.FRAUD),
                        hub));
                return nodes.size() - 1;
            });
        }
    }
}
