package dev.weir.job.entity;

import dev.weir.job.message.Stop;
import dev.weir.job.order.Stage;
import dev.weir.job.order.TimeOrderedOperator;

/** Runs {@link EntityStage}. */
public final class EntityOperator extends TimeOrderedOperator {
    private static final long serialVersionUID = 1L;

    public EntityOperator() {
        super(Stop.ENTITY);
    }

    @Override
    protected Stage newStage() {
        return new EntityStage();
    }
}
