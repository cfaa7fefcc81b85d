package dev.weir.alert.index;

import dev.weir.index.follow.Follower;
import dev.weir.index.follow.Followers;
import dev.weir.index.follow.Projection;
import dev.weir.model.log.Topic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts the service's followers, reports on them, and stops them. */
@Singleton
public final class Indexes {
    private final Followers followers;
    private final MeterRegistry metrics;
    private final List<Follower> running = new CopyOnWriteArrayList<>();

    Indexes(Followers followers, MeterRegistry metrics) {
        this.followers = followers;
        this.metrics = metrics;
    }

    public Follower start(String name, List<Topic> topics, Projection<?> projection) {
        Follower follower = followers.start(name, topics, projection);
        running.add(follower);
        Gauge.builder("weir.index.lag", follower, one -> (double) one.status().lag())
                .description("Records that an index in Redis has yet to apply")
                .baseUnit("records")
                .tag("index", name)
                .register(metrics);
        return follower;
    }

    List<Follower> running() {
        return running;
    }

    void stop(@Observes ShutdownEvent event) {
        running.forEach(Follower::close);
    }
}
