package dev.weir.alert.webhook.net;

import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Asks the guard for addresses, which blocks while a name is looked up. A host takes one thread at a time, and those
 * whose last look-up failed or was slow have threads of their own, so that dead name servers hold up no other host.
 */
final class LookUps implements AutoCloseable {
    private static final int THREADS = 32;
    private static final int THREADS_FOR_SUSPECTS = 16;
    private static final Duration SLOW = Duration.ofSeconds(2);
    private static final Duration IDLE_THREAD_LIFE = Duration.ofSeconds(5);
    private static final int MAX_SUSPECTS = 10_000;

    private final TargetGuard guard;
    private final ExecutorService usual = pool(THREADS);
    private final ExecutorService forSuspects = pool(THREADS_FOR_SUSPECTS);
    private final Map<String, CompletableFuture<List<InetAddress>>> running = new ConcurrentHashMap<>();
    private final Set<String> suspects = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .maximumSize(MAX_SUSPECTS)
            .<String, Boolean>build()
            .asMap());

    LookUps(TargetGuard guard) {
        this.guard = guard;
    }

    /** Fails with what {@link TargetGuard#addresses} throws. */
    CompletableFuture<List<InetAddress>> addresses(TargetUrl url) {
        CompletableFuture<List<InetAddress>> fresh = new CompletableFuture<>();
        CompletableFuture<List<InetAddress>> earlier = running.putIfAbsent(url.origin(), fresh);
        if (earlier != null) {
            return earlier;
        }
        (suspects.contains(url.host()) ? forSuspects : usual).execute(() -> lookUp(url, fresh));
        return fresh;
    }

    @Override
    public void close() {
        usual.shutdownNow();
        forSuspects.shutdownNow();
    }

    private void lookUp(TargetUrl url, CompletableFuture<List<InetAddress>> result) {
        long beganNanos = System.nanoTime();
        try {
            List<InetAddress> addresses = guard.addresses(url);
            end(url, System.nanoTime() - beganNanos > SLOW.toNanos());
            result.complete(addresses);
        } catch (UnknownHostException | RuntimeException e) {
            end(url, true);
            result.completeExceptionally(e);
        }
    }

    private void end(TargetUrl url, boolean suspect) {
        if (suspect) {
            suspects.add(url.host());
        } else {
            suspects.remove(url.host());
        }
        running.remove(url.origin());
    }

    private static ExecutorService pool(int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                IDLE_THREAD_LIFE.toMillis(),
                TimeUnit.MILLISECONDS,
                new LinkedBlockingQueue<>(),
                new ThreadFactoryBuilder()
                        .setNameFormat("weir-webhook-look-up-%d")
                        .setDaemon(true)
                        .build());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
