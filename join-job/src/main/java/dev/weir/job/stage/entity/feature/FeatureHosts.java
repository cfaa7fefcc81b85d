package dev.weir.job.stage.entity.feature;

import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.feature.FeatureDefinition.Fn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Says which key's history answers a feature. */
public final class FeatureHosts {
    /** The fields that keep history, quietest first: a pair is kept by its quieter half, and grouped by the other. */
    private static final List<Field.Kind> KINDS = List.of(
            Field.Kind.CARD_ID,
            Field.Kind.DEVICE_ID,
            Field.Kind.EMAIL,
            Field.Kind.USER_ID,
            Field.Kind.VISITOR_ID,
            Field.Kind.IP,
            Field.Kind.OWN_ENTITY,
            Field.Kind.BIN,
            Field.Kind.EMAIL_DOMAIN,
            Field.Kind.MERCHANT_ID);

    private static final List<Field> BUILT_IN =
            Field.BUILT_IN.stream().filter(FeatureHosts::isHost).toList();

    private FeatureHosts() {}

    /** The fields of an event that keep history. */
    public static List<Field> in(Event event) {
        List<Field> hosts = new ArrayList<>();
        for (Field field : BUILT_IN) {
            if (field.of(event) != null) {
                hosts.add(field);
            }
        }
        event.entities().forEach((name, value) -> hosts.add(Field.own(name)));
        return hosts;
    }

    public static Map<Field, Map<String, FeatureDefinition>> group(Map<String, FeatureDefinition> features) {
        Map<Field, Map<String, FeatureDefinition>> byHost = new HashMap<>();
        features.forEach((name, feature) -> hostOf(feature)
                .ifPresent(host ->
                        byHost.computeIfAbsent(host, unused -> new TreeMap<>()).put(name, feature)));
        return byHost;
    }

    static Optional<Field> partnerOf(FeatureDefinition feature) {
        Optional<Field> host = hostOf(feature);
        return feature.by().stream()
                .filter(field -> !host.equals(Optional.of(field)))
                .findFirst();
    }

    private static Optional<Field> hostOf(FeatureDefinition feature) {
        return feature.by().stream()
                .filter(field -> feature.fn() != Fn.LISTED && isHost(field))
                .min(Comparator.comparing((Field field) -> KINDS.indexOf(field.kind()))
                        .thenComparing(Field::jsonName));
    }

    public static boolean isHost(Field field) {
        return KINDS.contains(field.kind());
    }
}
