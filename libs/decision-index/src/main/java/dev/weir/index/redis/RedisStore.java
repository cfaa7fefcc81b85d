package dev.weir.index.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pipelined connection to Redis, opened at first use and again after any failure. Every call ends within
 * {@link #TIMEOUT}, with a reply or an {@link IndexUnavailableException}. Futures complete on an event loop.
 */
public final class RedisStore implements AutoCloseable {
    public static final Duration TIMEOUT = Duration.ofSeconds(2);

    private static final Pattern RUN_ID = Pattern.compile("run_id:(\\w+)");

    private final Vertx vertx;
    private final RedisEndpoint endpoint;
    private final Context context;
    private volatile String serverId = "unknown";
    /** Touched only on the context. */
    private @Nullable Link link;

    private record Link(Redis client, Future<RedisConnection> connection) {}

    public RedisStore(Vertx vertx, RedisEndpoint endpoint) {
        this.vertx = vertx;
        this.endpoint = endpoint;
        // The caller's context may belong to one request, or to a worker that is about to block on the reply.
        this.context = ((VertxInternal) vertx).createEventLoopContext();
    }

    /** Arguments are as in {@link Commands}. */
    public CompletableFuture<Reply> send(String name, Object... arguments) {
        Request request = request(Commands.spread(name, arguments));
        return run(connection -> connection.send(request).map(Reply::new));
    }

    public CompletableFuture<Reply> eval(RedisScript script, Object... arguments) {
        List<Object> bySha = Commands.spread("EVALSHA", arguments);
        bySha.addAll(1, List.of(script.sha(), 0));
        Request request = request(bySha);
        return run(connection -> connection
                .send(request)
                .recover(failure -> String.valueOf(failure.getMessage()).startsWith("NOSCRIPT")
                        ? connection
                                .send(Request.cmd(Command.SCRIPT).arg("LOAD").arg(script.source()))
                                .compose(loaded -> connection.send(request))
                        : Future.failedFuture(failure))
                .map(Reply::new));
    }

    /** Blocks. */
    public Reply call(String name, Object... arguments) {
        return await(send(name, arguments));
    }

    /** Blocks for one round trip, which is not atomic. */
    public List<Reply> callAll(Commands commands) {
        List<Request> requests =
                commands.all().stream().map(RedisStore::request).toList();
        if (requests.isEmpty()) {
            return List.of();
        }
        return await(run(connection -> connection
                .batch(requests)
                .map(replies -> replies.stream().map(Reply::new).toList())));
    }

    /** Blocks, and gives one reply for each key. */
    public List<Reply> getAll(Collection<String> keys) {
        return keys.isEmpty() ? List.of() : call("MGET", keys).items();
    }

    public static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Changes when Redis restarts or fails over, either of which may lose its last writes. */
    public String serverId() {
        return serverId;
    }

    private <T> CompletableFuture<T> run(Function<RedisConnection, Future<T>> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        context.runOnContext(started -> {
            Link used = link == null ? open() : link;
            used.connection()
                    .compose(call)
                    .timeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .onSuccess(result::complete)
                    .onFailure(failure -> {
                        drop(used);
                        result.completeExceptionally(unavailable(failure));
                    });
        });
        return result;
    }

    private Link open() {
        Redis client = Redis.createClient(vertx, endpoint.options());
        Link opened = new Link(client, client.connect().compose(this::identified));
        link = opened;
        opened.connection()
                .onSuccess(connection ->
                        connection.endHandler(ended -> drop(opened)).exceptionHandler(failure -> drop(opened)));
        return opened;
    }

    private Future<RedisConnection> identified(RedisConnection connection) {
        return connection.send(Request.cmd(Command.INFO).arg("server")).map(info -> {
            Matcher id = RUN_ID.matcher(info.toString());
            serverId = id.find() ? id.group(1) : "unknown";
            return connection;
        });
    }

    private void drop(Link used) {
        if (used.equals(link)) {
            link = null;
            used.client().close();
        }
    }

    /** Some of the client's messages go on to quote the whole command, on further lines. */
    private IndexUnavailableException unavailable(Throwable failure) {
        String cause = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return new IndexUnavailableException("Redis at " + endpoint + " is unavailable: " + cause);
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

    @Override
    public void close() {
        context.runOnContext(started -> {
            if (link != null) {
                drop(link);
            }
        });
    }
}
