package dev.weir.job.stage.entity.feature;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.weir.job.stage.entity.history.Series;
import dev.weir.model.event.UserIds;
import dev.weir.model.feature.FeatureDefinition;
import java.util.Map;

/**
 * The features that one history answers, compiled. Equal sets are one object, which lives as long as a policy or a message
 * holds it. So no number of merchants can crowd another's set out of a cache.
 */
public final class FeatureSet {
    private static final Interner<FeatureSet> IN_USE = Interners.newWeakInterner();

    public static final FeatureSet NONE = of(Map.of(), UserIds.SHARED);

    record Definitions(Map<String, FeatureDefinition> byName, UserIds userIds) {}

    private final Definitions definitions;
    private final Plan events;
    private final Plan fraud;
    private final Plan legitimate;

    private FeatureSet(Definitions definitions) {
        this.definitions = definitions;
        events = compile(Series.EVENTS);
        fraud = compile(Series.FRAUD);
        legitimate = compile(Series.LEGITIMATE);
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
        return switch (series) {
            case EVENTS -> events;
            case FRAUD -> fraud;
            case LEGITIMATE -> legitimate;
        };
    }

    private Plan compile(Series series) {
        Plan plan = new Plan(definitions.byName(), definitions.userIds(), series);
        return plan.isEmpty() ? Plan.EMPTY : plan;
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
