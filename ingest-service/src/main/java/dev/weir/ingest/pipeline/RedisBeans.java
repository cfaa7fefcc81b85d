package dev.weir.ingest.pipeline;

import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.progress.JobProgress;
import dev.weir.index.redis.RedisEndpoint;
import dev.weir.index.redis.RedisStore;
import dev.weir.kafka.KafkaSettings;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** What this service reads of the index in Redis. */
@Singleton
class RedisBeans {
    @Produces
    @Singleton
    RedisEndpoint endpoint() {
        return RedisEndpoint.fromEnvironment(System.getenv());
    }

    @Produces
    @Singleton
    RedisStore store(Vertx vertx, RedisEndpoint endpoint) {
        return new RedisStore(vertx, endpoint);
    }

    @Produces
    @Singleton
    DecisionIndex decisions(RedisStore redis, KafkaSettings kafka) {
        return new DecisionIndex(redis, kafka);
    }

    @Produces
    @Singleton
    JobProgress progress(RedisStore redis) {
        return new JobProgress(redis);
    }

    void close(@Disposes DecisionIndex decisions) {
        decisions.close();
    }
}
