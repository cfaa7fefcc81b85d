package dev.weir.index.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.kit.Blocking;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;

/**
 * Calls Redis through Quarkus's pool. Every call ends within {@link #TIMEOUT}, with the reply of a primary or an
 * {@link IndexUnavailableException}. Futures complete on an event loop.
 */
@Singleton
public final class RedisStore {
    private static final Logger LOG = Logger.getLogger(RedisStore.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    private final Redis pool;
    private final Vertx vertx;
    private final RedisEndpoint endpoint;
    private volatile String serverId = "unknown";

    RedisStore(Redis pool, Vertx vertx, RedisEndpoint endpoint) {
        this.pool = pool;
        this.vertx = vertx;
        this.endpoint = endpoint;
    }

    /** An argument is a string, a number, bytes, or a collection that is spread in its place. */
    public CompletableFuture<Reply> send(String name, Object... arguments) {
        return run(List.of(spread(name, arguments))).thenApply(replies -> replies.get(0));
    }

    public CompletableFuture<Reply> eval(RedisScript script, Object... arguments) {
        List<Object> noKeys = spread("0", arguments);
        return send("EVALSHA", script.sha(), noKeys)
                .exceptionallyCompose(
                        failure -> String.valueOf(failure.getMessage()).contains("NOSCRIPT")
                                ? send("EVAL", script.source(), noKeys)
                                : CompletableFuture.failedFuture(failure));
    }

    /** Blocks. */
    public Reply call(String name, Object... arguments) {
        return Blocking.await(send(name, arguments));
    }

    /** Has Redis write that file anew, if it keeps one, as it holds all that was ever deleted. It blocks only to ask. */
    public void rewriteAppendOnlyFile() {
        if (call("INFO", "persistence").info("aof_enabled").filter("1"::equals).isPresent()) {
            try {
                call("BGREWRITEAOF");
            } catch (IndexUnavailableException e) {
                // A managed Redis may forbid the command, and does its own housekeeping.
                LOG.warnf("Redis's append-only file may still hold deleted data: %s", e.getMessage());
            }
        }
    }

    /** That of the latest reply. It changes when Redis restarts or fails over, either of which may lose writes. */
    public String serverId() {
        return serverId;
    }

    /** A connection to the primary for the caller alone, who ends it with {@link #discard}. */
    public Future<RedisConnection> connect() {
        return pool.connect()
                .compose(connection -> onPrimary(connection, List.of())
                        .onFailure(failure -> discard(connection))
                        .map(connection));
    }

    /** The pool takes no connection back that has sent a command of publish and subscribe, and opens a new one. */
    public static void discard(RedisConnection connection) {
        connection.handler(late -> {}).endHandler(ended -> {}).exceptionHandler(failure -> {});
        connection.send(Request.cmd(Command.UNSUBSCRIBE)).onComplete(sent -> connection.close());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The caller gets the result.
    private CompletableFuture<List<Reply>> run(List<List<Object>> commands) {
        CompletableFuture<List<Reply>> result = new CompletableFuture<>();
        long timer = vertx.setTimer(TIMEOUT.toMillis(), fired -> fail(result, "it did not answer in time"));
        pool.connect()
                .compose(connection -> {
                    result.whenComplete((replies, failure) -> release(connection, failure == null));
                    return result.isDone()
                            ? Future.<List<Reply>>failedFuture("too late")
                            : onPrimary(connection, commands);
                })
                .onComplete(result::complete, failure -> fail(result, String.valueOf(failure.getMessage())))
                .onComplete(ended -> vertx.cancelTimer(timer));
        return result;
    }

    /** After a failure the address may lead to another server, which only a new connection would reach. */
    private static void release(RedisConnection connection, boolean sound) {
        if (sound) {
            connection.close();
        } else {
            discard(connection);
        }
    }

    /** A demoted primary keeps its connections and still serves reads, so each round trip asks who answers it. */
    private Future<List<Reply>> onPrimary(RedisConnection connection, List<List<Object>> commands) {
        List<Request> requests = new ArrayList<>(commands.size() + 2);
        requests.add(Request.cmd(Command.INFO).arg("server"));
        requests.add(Request.cmd(Command.INFO).arg("replication"));
        commands.forEach(command -> requests.add(request(command)));
        return connection.batch(requests).map(responses -> {
            List<Reply> replies = responses.stream().map(Reply::new).toList();
            if (replies.get(1).info("role").filter("slave"::equals).isPresent()) {
                throw new IndexUnavailableException("it is a read-only replica");
            }
            serverId = replies.get(0).info("run_id").orElse("unknown");
            return replies.subList(2, replies.size());
        });
    }

    /** Some of the client's messages go on to quote the whole command, on further lines. */
    private void fail(CompletableFuture<?> result, String cause) {
        result.completeExceptionally(new IndexUnavailableException("Redis at %s is unavailable: %s"
                .formatted(endpoint, cause.lines().findFirst().orElse(""))));
    }

    private static List<Object> spread(String name, Object... arguments) {
        List<Object> flat = new ArrayList<>(List.of(name));
        for (Object argument : arguments) {
            if (argument instanceof Collection<?> many) {
                flat.addAll(many);
            } else {
                flat.add(argument);
            }
        }
        return flat;
    }

    private static Request request(List<Object> command) {
        Request request = Request.cmd(Command.create(command.get(0).toString()));
        for (Object argument : command.subList(1, command.size())) {
            request.arg(
                    argument instanceof byte[] bytes
                            ? bytes
                            : argument.toString().getBytes(UTF_8));
        }
        return request;
    }
}
