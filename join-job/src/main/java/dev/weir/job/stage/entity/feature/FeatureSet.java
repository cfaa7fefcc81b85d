package dev.weir.job.stage.entity.feature;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.weir.job.stage.entity.history.Series;
import dev.weir.model.event.UserIds;
import dev.weir.model.feature.FeatureDefinition;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The features that one history answers. Equal sets are one object, which is compiled at its first use and lives as long
 * as a policy or a message holds it. So no number of merchants can crowd another's set out of a cache.
 */
public final class FeatureSet {
    private static final Interner<FeatureSet> IN_USE = Interners.newWeakInterner();

    public static final FeatureSet NONE = of(Map.of(), UserIds.SHARED);

    record Definitions(Map<String, FeatureDefinition> byName, UserIds userIds) {}

    private record Plans(Plan events, Plan fraud, Plan legitimate) {}

    private final Definitions definitions;
    /** Two threads may both compile it, to the same effect. */
    private volatile @Nullable Plans plans;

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
        Plans compiled = plans;
        if (compiled == null) {
            compiled = new Plans(compile(Series.EVENTS), compile(Series.FRAUD), compile(Series.LEGITIMATE));
            plans = compiled;
        }
        return switch (series) {
            case EVENTS -> compiled.events();
            case FRAUD -> compiled.fraud();
            case LEGITIMATE -> compiled.legitimate();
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
