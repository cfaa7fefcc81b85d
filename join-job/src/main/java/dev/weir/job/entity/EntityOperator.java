package dev.weir.job.entity;

import dev.weir.job.message.Stop;
import dev.weir.job.order.Stage;
import dev.weir.job.order.TimeOrderedOperator;
import java.util.Iterator;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/** Runs {@link EntityStage}. */
public final class EntityOperator extends TimeOrderedOperator {
    private static final long serialVersionUID = 1L;

    /** Small, because each garbage collection copies it while decisions wait. */
    public static final long LIVE_CACHE_BYTES = 4 << 20;

    /** For a run in which only the total time matters. */
    public static final long BOUNDED_CACHE_BYTES = 96 << 20;

    private transient boolean upgraded;

    public EntityOperator(long cacheBytes) {
        super(Stop.ENTITY, cacheBytes);
    }

    /** Keys move out of format 1 one at a time, as they are next used, so the fact of an upgrade is kept for good. */
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        ListState<Boolean> stored = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("upgraded", BooleanSerializer.INSTANCE));
        Iterator<Boolean> earlier = stored.get().iterator();
        upgraded = earlier.hasNext() ? earlier.next() : context.isRestored();
        stored.update(List.of(upgraded));
    }

    @Override
    protected Stage newStage() {
        return new EntityStage(upgraded);
    }
}
