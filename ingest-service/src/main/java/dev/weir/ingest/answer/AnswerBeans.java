package dev.weir.ingest.answer;

import dev.weir.index.progress.JobProgress;
import dev.weir.index.recent.DeciderSubscription;
import dev.weir.index.recent.RecentEvents;
import dev.weir.index.recent.RecentEvents.Lookup;
import dev.weir.index.recent.RecentEvents.Pending;
import dev.weir.index.redis.RedisHealth;
import dev.weir.index.redis.RedisStore;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.ingest.ledger.LedgerEntry;
import dev.weir.ingest.ledger.LedgerReader;
import dev.weir.kit.PlaceholderSettings;
import dev.weir.kit.publish.Appended;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Placeholders;
import dev.weir.model.log.Input;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Connects {@link Answers} to Kafka, Redis and the ledger. */
@Singleton
class AnswerBeans {
    @Produces
    @Singleton
    EventBackend backend(
            Publisher publisher, RecentEvents recent, RedisHealth redis, LedgerReader ledger, JobProgress job) {
        return new LiveBackend(publisher, recent, redis, ledger, job);
    }

    @Produces
    @Singleton
    Placeholders placeholders(PlaceholderSettings settings) {
        return new Placeholders(settings.values().orElse(List.of()));
    }

    @Produces
    @Singleton
    Answers answers(EventBackend backend, ReplySettings settings, MeterRegistry metrics) {
        Waiters waiters = new Waiters(settings.maxWaiting());
        Gauge.builder("weir.ingest.waiting", waiters, Waiters::count)
                .description("Calls that are waiting for a decision")
                .register(metrics);
        return new Answers(backend, waiters);
    }

    @Produces
    @Singleton
    @Startup
    DeciderSubscription subscription(Vertx vertx, RedisStore redis, Answers answers) {
        return new DeciderSubscription(vertx, redis, answers);
    }

    private record LiveBackend(
            Publisher publisher, RecentEvents recent, RedisHealth redis, LedgerReader ledger, JobProgress job)
            implements EventBackend {
        @Override
        public CompletableFuture<Long> publish(Input input) {
            return publisher.publish(input).thenApply(Appended::timeMillis);
        }

        @Override
        public CompletableFuture<Lookup> lookUp(EventKey key) {
            return recent.lookUp(key);
        }

        @Override
        public CompletableFuture<Lookup> markPending(EventKey key, Pending pending) {
            return recent.markPending(key, pending);
        }

        @Override
        public boolean hearsTheJob() {
            return redis.isUp();
        }

        @Override
        public CompletableFuture<?> requireJobCurrent() {
            return job.requireCurrent("it is not known yet whether there is such an event");
        }

        @Override
        public CompletableFuture<LedgerEntry> recorded(EventKey key, Awaited awaited) {
            return ledger.read(awaited, (events, filling) -> LedgerEntry.of(key, events, filling));
        }

        @Override
        public CompletableFuture<?> after(Duration time) {
            return new CompletableFuture<Boolean>().completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS);
        }
    }
}
