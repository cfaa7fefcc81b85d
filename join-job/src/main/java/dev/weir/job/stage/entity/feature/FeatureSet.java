package dev.weir.job.stage.entity.feature;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Suppliers;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.weir.job.stage.entity.history.Series;
import dev.weir.model.event.UserIds;
import dev.weir.model.feature.FeatureDefinition;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The features that one history answers. Equal sets are one object, which is compiled at its first use and lives as long
 * as a policy or a message holds it. So no number of merchants can crowd another's set out of a cache.
 */
public final class FeatureSet {
    private static final Interner<FeatureSet> IN_USE = Interners.newWeakInterner();

    public static final FeatureSet NONE = of(Map.of(), UserIds.SHARED);

    record Definitions(Map<String, FeatureDefinition> byName, UserIds userIds) {}

    private final Definitions definitions;
    private final Supplier<Map<Series, Plan>> plans = Suppliers.memoize(this::compile);

    private FeatureSet(Definitions definitions) {
        this.definitions = definitions;
    }

    public static FeatureSet of(Map<String, FeatureDefinition> byName, UserIds userIds) {
        return of(new Definitions(Map.copyOf(byName), byName.isEmpty() ? UserIds.SHARED : userIds));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static FeatureSet of(Definitions definitions) {
        return IN_USE.intern(new FeatureSet(definitions));
    }

    @JsonValue
    Definitions definitions() {
        return definitions;
    }

    public Plan planOf(Series series) {
        return requireNonNull(plans.get().get(series));
    }

    private Map<Series, Plan> compile() {
        Map<Series, Plan> compiled = new EnumMap<>(Series.class);
        Series.ALL.forEach(
                series -> compiled.put(series, new Plan(definitions.byName(), definitions.userIds(), series)));
        return compiled;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FeatureSet set && definitions.equals(set.definitions);
    }

    @Override
    public int hashCode() {
        return definitions.hashCode();
    }
}
