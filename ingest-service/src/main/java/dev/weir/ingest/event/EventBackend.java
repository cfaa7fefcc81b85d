package dev.weir.ingest.event;

import dev.weir.index.decision.DecisionIndex.Lookup;
import dev.weir.index.decision.DecisionIndex.Pending;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input.EventPosted;
import java.util.concurrent.CompletableFuture;

/** The rest of Weir, as {@link Answers} needs it. Each call ends in a bounded time. */
interface EventBackend {
    /** Gives the append time. */
    CompletableFuture<Long> publish(EventPosted event);

    CompletableFuture<Lookup> lookUp(EventKey key);

    CompletableFuture<?> markPending(EventKey key, Pending pending);

    /** Fails while decisions are far behind the log. */
    CompletableFuture<?> requireJobCurrent();
}
