package dev.weir.index.decision;

import dev.weir.index.redis.RedisEndpoint;
import dev.weir.index.redis.RedisKeys;
import dev.weir.model.json.Json;
import dev.weir.model.log.Conflict;
import dev.weir.model.log.Outcome;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import org.jspecify.annotations.Nullable;

/** Hears of each revision and conflict as it is indexed, on a connection of its own that is kept open. */
public final class OutcomeSubscription implements AutoCloseable {
    private static final long CHECK_MILLIS = 200;
    /** A connection that has been silent for this many checks is asked for a sign of life, then given up. */
    private static final int QUIET_CHECKS = 10;

    private final Vertx vertx;
    private final RedisEndpoint endpoint;
    private final Listener listener;
    private final Context context;
    private volatile boolean closed;
    private volatile boolean subscribed;

    // Touched only on the context.
    private @Nullable Redis client;
    private @Nullable RedisConnection connection;
    private int silentChecks;

    /** Called on an event loop. */
    public interface Listener {
        void decided(StoredDecision decision);

        void conflict(Conflict conflict);

        /** Whatever was announced before this call may have been missed, and must be looked up. */
        void subscribed();
    }

    private OutcomeSubscription(Vertx vertx, RedisEndpoint endpoint, Listener listener) {
        this.vertx = vertx;
        this.endpoint = endpoint;
        this.listener = listener;
        this.context = ((VertxInternal) vertx).createEventLoopContext();
    }

    public static OutcomeSubscription start(Vertx vertx, RedisEndpoint endpoint, Listener listener) {
        OutcomeSubscription subscription = new OutcomeSubscription(vertx, endpoint, listener);
        subscription.context.runOnContext(started -> subscription.check());
        return subscription;
    }

    public boolean isSubscribed() {
        return subscribed;
    }

    private void check() {
        silentChecks++;
        if (closed || silentChecks > 2 * QUIET_CHECKS) {
            drop(client);
        }
        if (closed) {
            return;
        }
        if (client == null) {
            connect();
        } else if (silentChecks == QUIET_CHECKS) {
            subscribe();
        }
        vertx.setTimer(CHECK_MILLIS, timer -> check());
    }

    private void connect() {
        Redis opened = Redis.createClient(vertx, endpoint.options());
        client = opened;
        silentChecks = 0;
        opened.connect().onFailure(failure -> drop(opened)).onSuccess(made -> {
            connection = made.handler(this::heard)
                    .endHandler(ended -> drop(opened))
                    .exceptionHandler(failure -> drop(opened));
            subscribe();
        });
    }

    /** Subscribing again changes nothing but draws a reply. */
    private void subscribe() {
        if (connection != null) {
            connection.send(Request.cmd(Command.SUBSCRIBE).arg(RedisKeys.OUTCOMES));
        }
    }

    private void heard(Response message) {
        silentChecks = 0;
        if (message.size() == 3 && message.get(0).toString().equals("message")) {
            byte[] payload = message.get(2).toBytes();
            if (payload[0] == '{') {
                listener.conflict((Conflict) Json.read(payload, Outcome.class));
            } else {
                listener.decided(StoredDecision.fromFrame(payload));
            }
        } else if (!subscribed && client != null) {
            subscribed = true;
            listener.subscribed();
        }
    }

    private void drop(@Nullable Redis used) {
        if (used != null && used.equals(client)) {
            client = null;
            connection = null;
            subscribed = false;
            used.close();
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
