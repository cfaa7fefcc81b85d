package dev.weir.job.support;

import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.feature.FeatureDefinition.Fn;
import dev.weir.model.json.Scalars;
import dev.weir.model.json.Times;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Each feature function by its definition, over all that ever happened. */
final class ModelFeatures {
    /** @param event with what it has inherited */
    record Seen(long time, Event event, Event sent) {
        Seen erased() {
            return new Seen(time, event.erased(), sent.erased());
        }
    }

    private record Counted(long time, Event event, String merchantId) {}

    private ModelFeatures() {}

    /** @param before oldest first within a millisecond */
    static Object value(FeatureDefinition feature, Seen whole, List<Seen> before, UserIds userIds) {
        Counted asking = asCounted(feature, whole);
        if (feature.by().stream().anyMatch(field -> field.of(asking.event()) == null)) {
            return null;
        }
        List<Counted> window = counted(feature, asking, before, userIds);
        List<Counted> own = feature.self() ? counted(feature, asking, List.of(whole), userIds) : List.of();
        if (feature.fn() == Fn.SUM
                && feature.field().equals("baseAmount")
                && !own.isEmpty()
                && asking.event().baseAmount() == null) {
            return null;
        }
        window.addAll(own);
        window.sort(Comparator.comparingLong(Counted::time));
        Collections.reverse(window);
        return switch (feature.fn()) {
            case COUNT -> window.size();
            case DISTINCT ->
                window.stream()
                        .map(seen -> who(feature.field(), seen, userIds))
                        .filter(Objects::nonNull)
                        .distinct()
                        .count();
            case SUM, AVG, STDDEV, MIN, MAX -> number(feature, asking.event(), window);
            case SINCE -> window.isEmpty() ? null : age(window.get(0), asking);
            case FIRST -> window.isEmpty() ? null : age(window.get(window.size() - 1), asking);
            case LAST ->
                window.stream().limit(feature.n()).map(ModelFeatures::describe).toList();
            case LISTED -> throw new IllegalArgumentException("listed has no window");
        };
    }

    static String text(String path, Event event) {
        Object value = read(path, event);
        return value instanceof BigDecimal number ? number.toPlainString() : Objects.toString(value, null);
    }

    private static Object read(String path, Event event) {
        return switch (path) {
            case "amount" -> event.amount();
            case "baseAmount" -> event.baseAmount();
            case "geo.country" -> event.geo() == null ? null : event.geo().country();
            default ->
                path.startsWith("attributes.")
                        ? event.attributes().get(path.substring("attributes.".length()))
                        : Field.fromString(path).of(event);
        };
    }

    private static List<Counted> counted(FeatureDefinition feature, Counted asking, List<Seen> rows, UserIds userIds) {
        long end = asking.time() - feature.delayMillis();
        List<Counted> counted = new ArrayList<>();
        for (Seen seen : rows) {
            Counted row = asCounted(feature, seen);
            Event event = row.event();
            if (seen.time() > end - feature.withinMillis()
                    && seen.time() <= end
                    && feature.by().stream()
                            .allMatch(key ->
                                    who(key.jsonName(), asking, userIds).equals(who(key.jsonName(), row, userIds)))
                    && (feature.of() == null || feature.of().equals(event.type()))) {
                counted.add(new Counted(seen.time(), withoutLongTexts(event), row.merchantId()));
            }
        }
        counted.removeIf(seen -> feature.where() != null
                && !RandomLog.FILTERS.get(feature.where()).test(seen.event()));
        return counted;
    }

    private static Counted asCounted(FeatureDefinition feature, Seen seen) {
        return new Counted(
                seen.time(),
                feature.of() == null ? seen.sent() : seen.event(),
                seen.event().merchantId());
    }

    private static String who(String path, Counted row, UserIds userIds) {
        String who = RandomLog.who(text(path, row.event()));
        return who != null && path.equals("userId") && userIds == UserIds.PER_MERCHANT
                ? who + " of " + row.merchantId()
                : who;
    }

    private static Event withoutLongTexts(Event event) {
        Map<String, Object> attributes = new HashMap<>(event.attributes());
        attributes.values().removeIf(value -> value.toString().length() > 128);
        return event.withAttributes(attributes);
    }

    private static BigDecimal age(Counted seen, Counted asking) {
        return Scalars.plain(BigDecimal.valueOf(asking.time() - seen.time(), 3));
    }

    private static BigDecimal number(FeatureDefinition feature, Event asking, List<Counted> window) {
        boolean byCurrency = feature.field().equals("amount");
        List<BigDecimal> numbers = window.stream()
                .map(Counted::event)
                .filter(event -> !byCurrency || Objects.equals(event.currency(), asking.currency()))
                .map(event -> read(feature.field(), event))
                .filter(BigDecimal.class::isInstance)
                .map(BigDecimal.class::cast)
                .toList();
        if ((byCurrency && asking.currency() == null) || (numbers.isEmpty() && feature.fn() != Fn.SUM)) {
            return null;
        }
        BigDecimal count = BigDecimal.valueOf(numbers.size());
        BigDecimal sum = numbers.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        return Scalars.plain(
                switch (feature.fn()) {
                    case AVG -> sum.divide(count, MathContext.DECIMAL64);
                    // The mean of the squared distances from the mean, each taken count times so that it is exact.
                    case STDDEV ->
                        numbers.stream()
                                .map(number ->
                                        number.multiply(count).subtract(sum).pow(2))
                                .reduce(BigDecimal.ZERO, BigDecimal::add)
                                .divide(count.pow(3), MathContext.DECIMAL128)
                                .sqrt(MathContext.DECIMAL64);
                    case MIN -> Collections.min(numbers);
                    case MAX -> Collections.max(numbers);
                    default -> sum;
                });
    }

    private static Map<String, Object> describe(Counted seen) {
        Event event = seen.event();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("type", event.type());
        fields.put("id", event.id());
        fields.put("time", Times.format(seen.time()));
        Field.BUILT_IN_ENTITIES.forEach(entity -> fields.put(entity.jsonName(), entity.of(event)));
        fields.put("amount", event.amount());
        fields.put("currency", event.currency());
        fields.put("country", event.country());
        fields.put("geo", event.geo());
        fields.put("attributes", event.attributes());
        fields.put("entities", event.entities());
        fields.values().removeIf(value -> value == null || Map.of().equals(value));
        return fields;
    }
}
