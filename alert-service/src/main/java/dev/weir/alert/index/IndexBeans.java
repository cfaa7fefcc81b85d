package dev.weir.alert.index;

import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.follow.Followers;
import dev.weir.index.progress.JobProgress;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisEndpoint;
import dev.weir.index.redis.RedisStore;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Publisher;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the plain Redis classes injectable. */
@Singleton
class IndexBeans {
    @Produces
    @Singleton
    RedisStore redis(Vertx vertx) {
        return new RedisStore(vertx, RedisEndpoint.fromEnvironment(System.getenv()));
    }

    @Produces
    @Singleton
    DecisionIndex decisions(RedisStore redis, KafkaSettings kafka) {
        return new DecisionIndex(redis, kafka);
    }

    void close(@Disposes DecisionIndex decisions) {
        decisions.close();
    }

    @Produces
    @Singleton
    JobProgress progress(RedisStore redis) {
        return new JobProgress(redis);
    }

    @Produces
    @Singleton
    Followers followers(RedisStore redis, KafkaSettings kafka, Publisher publisher) {
        return new Followers(redis, kafka, letter -> {
            try {
                RedisStore.await(publisher.deadLetter(letter));
            } catch (ProblemException e) {
                throw new IndexUnavailableException("Kafka did not take a dead letter");
            }
        });
    }
}
