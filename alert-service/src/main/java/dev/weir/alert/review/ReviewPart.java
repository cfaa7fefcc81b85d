package dev.weir.alert.review;

import dev.weir.index.follow.Located;
import dev.weir.index.follow.Projection;
import dev.weir.index.redis.Commands;
import java.util.List;

/** One feature's share of the review index. The rules of {@link Projection#apply} hold. */
public interface ReviewPart {
    /**
     * Each list is in its log's order, but an action may come before its alert's decision, as in a rebuild. Probes,
     * repeats and decisions older than history are left out.
     */
    void apply(List<Revision> revisions, List<Located<AlertAction>> actions, Commands out);
}
