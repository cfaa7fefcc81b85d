package dev.weir.alert.review.lookup;

import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.startup.Installation;
import dev.weir.kit.auth.Caller;
import dev.weir.ledger.events.EntityGraph;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.events.Tally;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads what is known of an entity. Values are in normal form, but for a search. A merchant is a filter, and null is none.
 * Where user ids are per merchant it also says whose user is meant.
 */
@Singleton
public final class EntityQueries {
    private static final int MAX_EVENTS_OF_AN_ID = 100;
    private static final int MAX_OWN_SEARCHED = 100;
    private static final int MIN_ALLOWED_LISTED = 100;

    private final EventLedger ledger;
    private final ListQueries lists;
    private final NormalForms forms;
    private final UserIds userIds;
    private final Caller caller;

    /** What an id names. */
    @Schema(name = "SearchHits")
    public record Hits(
            List<EntityHit> entities,
            List<EventAt> events,
            @Nullable Boolean partial) {}

    /** A user has a merchant where user ids are per merchant. */
    public record EntityHit(
            Field field, String value, @Nullable String merchantId, long events) {}

    EntityQueries(EventLedger ledger, ListQueries lists, NormalForms forms, Installation installation, Caller caller) {
        this.ledger = ledger;
        this.lists = lists;
        this.forms = forms;
        this.userIds = installation.userIds();
        this.caller = caller;
    }

    public EntityProfile profile(Field field, String value, @Nullable String filter) {
        String merchantId = merchantOf(field, value, filter);
        List<ListQueries.Match> listed = lists.matches(field, value, merchantId);
        Boolean partial = ledger.partial();
        EventFilter own = EventFilter.of(Map.of(field, value));
        return ledger.read(all -> {
            EventQueries events = all.ofMerchant(merchantId).ofPerson(field, merchantId, userIds);
            Tally totals = events.totals(field, value);
            EventQueries.Found newest = events.find(own, null, EntityProfile.MAX_LISTED);
            List<EventRow> allowed =
                    newest.events().stream().filter(EventRow::isAllowedPayment).toList();
            // What got through in a long attack lies behind everything that was stopped.
            if (allowed.size() < Math.min(MIN_ALLOWED_LISTED, totals.count(Tally.ALLOWED_PAYMENTS))) {
                allowed = events.find(own, EventRow::isAllowedPayment, null, MIN_ALLOWED_LISTED)
                        .events();
            }
            return EntityProfile.of(field, value, merchantId, userIds, totals, newest, allowed, listed, partial);
        });
    }

    /** A page of the entity's events, newest first. */
    public <T> Page<T> events(
            Field field, String value, @Nullable String filter, Paging paging, Function<EventQueries.Opened, T> item) {
        String merchantId = merchantOf(field, value, filter);
        return ledger.page(
                all -> all.ofMerchant(merchantId).ofPerson(field, merchantId, userIds),
                EventFilter.of(Map.of(field, value)),
                paging,
                item);
    }

    public EntityGraph graph(Field field, String value, @Nullable String filter, int depth) {
        String merchantId = merchantOf(field, value, filter);
        boolean filling = ledger.isFilling();
        EntityGraph graph = ledger.read(events -> EntityGraph.around(field, value, merchantId, depth, userIds, events));
        return new EntityGraph(graph.nodes(), graph.edges(), graph.complete() && !filling);
    }

    /** Without a filter, a user is the one of no merchant if there is one, and else the only one with that id. */
    private @Nullable String merchantOf(Field field, String value, @Nullable String filter) {
        if (filter != null || !userIds.needsMerchant(field)) {
            return filter;
        }
        Set<Optional<String>> merchants = ledger.read(events -> events.merchantsOf(field, value));
        if (merchants.isEmpty() || merchants.contains(Optional.empty())) {
            return caller.scope().only();
        }
        if (merchants.size() > 1) {
            throw new InvalidInputException(
                    "merchantId", "must say whose user is meant, as several merchants have this id");
        }
        return merchants.iterator().next().orElseThrow();
    }

    /** The built-in ones, and the own ones that were in use last. */
    public List<Field> kinds() {
        return ledger.read(EntityQueries::kindsIn);
    }

    private static List<Field> kindsIn(EventQueries events) {
        return Stream.concat(Field.BUILT_IN_ENTITIES.stream(), events.ownEntities(MAX_OWN_SEARCHED).stream())
                .toList();
    }

    /** Tries the text as every kind of entity, as the id of an event, and as TYPE/ID, which is how the audit log names one. */
    public Hits search(String text, @Nullable String merchantId) {
        String id = Fields.identifier("q", text);
        Boolean partial = ledger.partial();
        return ledger.read(all -> {
            EventQueries events = all.ofMerchant(merchantId);
            return new Hits(
                    kindsIn(events).stream()
                            .flatMap(field -> asEntity(field, id, events))
                            .toList(),
                    asEvent(id)
                            .flatMap(filter -> events.find(filter, null, MAX_EVENTS_OF_AN_ID).events().stream())
                            .map(EventRow::at)
                            .sorted(Comparator.comparing(EventAt::type))
                            .toList(),
                    partial);
        });
    }

    private static Stream<EventFilter> asEvent(String text) {
        int slash = text.indexOf('/');
        EventFilter ofAnyType = EventFilter.ofId(null, text);
        return slash < 0
                ? Stream.of(ofAnyType)
                : Stream.of(
                        ofAnyType,
                        EventFilter.ofId(text.substring(0, slash).toLowerCase(Locale.ROOT), text.substring(slash + 1)));
    }

    private Stream<EntityHit> asEntity(Field field, String text, EventQueries events) {
        String value;
        try {
            value = forms.of(field, text);
        } catch (InvalidInputException notOfThisKind) {
            return Stream.empty();
        }
        Stream<Optional<String>> merchants =
                userIds.needsMerchant(field) ? events.merchantsOf(field, value).stream() : Stream.of(Optional.empty());
        return merchants
                .map(merchant -> new EntityHit(
                        field,
                        value,
                        merchant.orElse(null),
                        events.ofPerson(field, merchant.orElse(null), userIds)
                                .totals(field, value)
                                .count(Tally.EVENTS)))
                .filter(hit -> hit.events() > 0);
    }
}
