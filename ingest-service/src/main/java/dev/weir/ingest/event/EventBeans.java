package dev.weir.ingest.event;

import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.decision.OutcomeSubscription;
import dev.weir.index.progress.JobProgress;
import dev.weir.index.redis.RedisStore;
import dev.weir.kit.publish.Appended;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input.EventPosted;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;

/** Connects {@link Answers} to Kafka and Redis. */
@Singleton
class EventBeans {
    @Produces
    @Singleton
    Answers answers(
            Publisher publisher, DecisionIndex index, JobProgress job, ReplySettings settings, MeterRegistry metrics) {
        Waiters waiters = new Waiters(settings.maxWaiting());
        Gauge.builder("weir.ingest.waiting", waiters, Waiters::count)
                .description("Calls that are waiting for a decision")
                .register(metrics);
        return new Answers(new LiveBackend(publisher, index, job), waiters);
    }

    @Produces
    @Singleton
    @Startup
    OutcomeSubscription subscription(Vertx vertx, RedisStore redis, Answers answers) {
        return new OutcomeSubscription(vertx, redis, answers);
    }

    private record LiveBackend(Publisher publisher, DecisionIndex index, JobProgress job) implements EventBackend {
        @Override
        public CompletableFuture<Long> publish(EventPosted event) {
            return publisher.publish(event).thenApply(Appended::timeMillis);
        }

        @Override
        public CompletableFuture<DecisionIndex.Lookup> lookUp(EventKey key) {
            return index.lookUp(key);
        }

        @Override
        public CompletableFuture<?> markPending(EventKey key, DecisionIndex.Pending pending) {
            return index.markPending(key, pending);
        }

        @Override
        public CompletableFuture<?> requireJobCurrent() {
            return job.requireCurrent("it is not known yet whether there is such an event");
        }
    }
}
