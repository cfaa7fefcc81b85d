package dev.weir.backtest.timeline;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.Field;
import dev.weir.model.event.Geo;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.UserIds;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.json.Times;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.log.Input;
import dev.weir.policy.text.Durations;
import dev.weir.policy.yaml.Problems;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what one step sends, with the same checks and normal forms as the HTTP API. */
final class InputReader {
    static final List<String> KINDS = List.of("transaction", "event", "fingerprint", "profile", "list", "unlist");
    static final String ACTOR = "policy test";

    private static final String MERCHANT_ID = Field.MERCHANT_ID.jsonName();

    private static final List<String> EVENT_KEYS = Stream.concat(EventReader.FIELDS.stream(), Stream.of("geo"))
            .sorted()
            .toList();
    private static final List<String> FINGERPRINT_KEYS =
            List.of("deviceId", "riskScore", "flags", "version", "visitorId", "geo");
    private static final List<String> ENTRY_KEYS =
            List.of("list", "field", "value", "validFrom", "validUntil", "reason", MERCHANT_ID);
    private static final List<String> GEO_KEYS = List.of("country", "asn", "anonymous", "latitude", "longitude");
    private static final List<String> OBJECTS = List.of("attributes", "entities");
    private static final NormalForms FORMS = new NormalForms(new CardHasher(ACTOR));

    private final Problems problems;
    private final ObjectNode transactionDefaults;
    private final @Nullable Geo defaultGeo;

    private final @Nullable String merchantId;
    private final UserIds userIds;

    /** @param merchantId that of each input which names none */
    InputReader(@Nullable YamlNode defaults, @Nullable String merchantId, UserIds userIds, Problems problems) {
        this.merchantId = merchantId;
        this.userIds = userIds;
        this.problems = problems;
        Section fields = Section.of(
                defaults == null ? new YamlNode.Mapping(1, List.of()) : defaults, "defaults", EVENT_KEYS, problems);
        this.transactionDefaults = eventJson(fields);
        this.defaultGeo = geo(fields.node("geo"));
    }

    /**
     * Empty after a problem.
     *
     * @param start the start of the case, from which times such as validUntil may be counted
     * @param id for an event that has none of its own
     */
    Optional<Input> read(String kind, YamlNode node, Instant start, String id) {
        try {
            return Optional.of(
                    switch (kind) {
                        case "transaction" -> event(node, Event.TRANSACTION, start, id);
                        case "event" -> event(node, null, start, id);
                        case "fingerprint" -> fingerprint(node);
                        case "profile" -> profile(node);
                        case "list" -> listEntry(node, start);
                        default ->
                            new Input.ListEntryDeleted(listEntry(node, start).key(), ACTOR);
                    });
        } catch (InvalidInputException e) {
            problems.add(
                    Section.open(node, kind, (line, message) -> {}).line(e.field()), e.field() + " " + e.problem());
            return Optional.empty();
        }
    }

    private Input event(YamlNode node, @Nullable String type, Instant start, String id) {
        Section fields = Section.of(node, "an event", EVENT_KEYS, problems);
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("id", id);
        Geo geo = geo(fields.node("geo"));
        if (type != null || Event.TRANSACTION.equals(fields.text("type"))) {
            json.setAll(transactionDefaults);
            geo = geo == null ? defaultGeo : geo;
        }
        json.setAll(eventJson(fields));
        // An outcome takes its payment's merchant.
        if (merchantId != null && !json.has(MERCHANT_ID) && !json.has("transactionId") && !namesMerchant(fields)) {
            json.put(MERCHANT_ID, merchantId);
        }
        countFrom(start, json, "occurredAt");
        return Input.EventPosted.of(new EventReader(FORMS).read(json, type).withGeo(geo));
    }

    private ObjectNode eventJson(Section fields) {
        ObjectNode json = YamlJson.texts(fields, key -> EventReader.FIELDS.contains(key) && !OBJECTS.contains(key));
        YamlNode attributes = fields.node("attributes");
        if (attributes != null) {
            json.set("attributes", YamlJson.typed(attributes, "attributes", problems));
        }
        YamlNode entities = fields.node("entities");
        if (entities != null) {
            json.set("entities", YamlJson.texts(Section.open(entities, "entities", problems), name -> true));
        }
        return json;
    }

    private Input fingerprint(YamlNode node) {
        Section fields = Section.of(node, "a fingerprint", FINGERPRINT_KEYS, problems);
        Fingerprint fingerprint = new Fingerprint(
                Objects.requireNonNullElse(fields.integer("riskScore", 0, Fingerprint.MAX_RISK_SCORE), 0),
                fields.names("flags", Fields.MAX_FLAT_ENTRIES),
                fields.text("version"),
                fields.text("visitorId"),
                geo(fields.node("geo")));
        return new Input.FingerprintPosted(required(fields, Field.DEVICE_ID), fingerprint, null, null);
    }

    private Input profile(YamlNode node) {
        Section fields = Section.of(node, "a profile step", List.of("userId", MERCHANT_ID, "profile"), problems);
        if (userIds == UserIds.SHARED && fields.has(MERCHANT_ID)) {
            fields.refuse(MERCHANT_ID, "is for a profile only with --user-ids per-merchant");
        }
        YamlNode values = Fields.required("profile", fields.node("profile"));
        return new Input.ProfileWritten(
                required(fields, Field.USER_ID),
                Fields.flat("profile", YamlJson.typed(values, "profile", problems)),
                userIds == UserIds.SHARED ? null : merchantOf(fields));
    }

    private Input.ListEntryWritten listEntry(YamlNode node, Instant start) {
        Section fields = Section.of(node, "a list entry", ENTRY_KEYS, problems);
        String list = ListEntryReader.listName(Fields.required("list", fields.text("list")));
        ObjectNode json = YamlJson.texts(fields, ListEntryReader.FIELDS::contains);
        countFrom(start, json, "validFrom");
        countFrom(start, json, "validUntil");
        return new Input.ListEntryWritten(
                list, new ListEntryReader(FORMS).read(json).withMerchant(merchantOf(fields)), false, ACTOR);
    }

    private @Nullable String merchantOf(Section fields) {
        if (!namesMerchant(fields)) {
            return merchantId;
        }
        return fields.has(MERCHANT_ID) ? required(fields, Field.MERCHANT_ID) : null;
    }

    /** True also for "merchantId: null", which says that it has none. */
    private static boolean namesMerchant(Section fields) {
        return fields.members().stream().anyMatch(member -> member.key().equals(MERCHANT_ID));
    }

    private @Nullable Geo geo(@Nullable YamlNode node) {
        if (node == null) {
            return null;
        }
        Section fields = Section.of(node, "geo", GEO_KEYS, problems);
        String country = fields.text("country");
        try {
            country = country == null ? null : FORMS.of(Field.COUNTRY, country);
        } catch (InvalidInputException e) {
            fields.refuse("country", e.problem());
        }
        Integer asn = fields.integer("asn", 0, Integer.MAX_VALUE);
        return new Geo(
                country,
                asn == null ? null : Long.valueOf(asn.longValue()),
                fields.flag("anonymous"),
                degrees(fields, "latitude", 90),
                degrees(fields, "longitude", 180));
    }

    private static @Nullable BigDecimal degrees(Section geo, String key, int most) {
        BigDecimal degrees = YamlJson.decimal(geo, key);
        if (degrees != null && degrees.abs().compareTo(BigDecimal.valueOf(most)) > 0) {
            geo.refuse(key, "must be from -%d to %d".formatted(most, most));
        }
        return degrees;
    }

    private static String required(Section fields, Field field) {
        return FORMS.of(field, Fields.required(field.jsonName(), fields.text(field.jsonName())));
    }

    private static void countFrom(Instant start, ObjectNode json, String key) {
        Durations.parse(json.path(key).asText()).ifPresent(offset -> json.put(key, Times.format(start.plus(offset))));
    }
}
