package dev.weir.alert.reference;

import dev.weir.index.follow.Located;
import dev.weir.index.follow.Projection;
import dev.weir.index.redis.Commands;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import java.util.List;

/** One feature's share of the index of {@link Topic#REFERENCE}. The rules of {@link Projection#apply} hold. */
public interface ReferencePart {
    /** The batch holds the other features' inputs too. */
    void apply(List<Located<Input>> batch, Commands out);
}
