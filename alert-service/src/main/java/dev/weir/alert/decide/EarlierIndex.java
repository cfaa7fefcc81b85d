package dev.weir.alert.decide;

import dev.weir.alert.role.DecidePart;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;

/** Deletes the index that the first release kept in Redis, once no instance of that release reads it. */
@Singleton
final class EarlierIndex implements DecidePart {
    private static final Logger LOG = Logger.getLogger(EarlierIndex.class);

    /** Every such instance reads this key at least every few seconds. It goes last, so an interrupted sweep resumes. */
    private static final String IN_USE = RedisKeys.PREFIX + "follower:decisions";

    private static final Duration UNUSED_FOR = Duration.ofMinutes(5);
    private static final long CHECK_SECONDS = 5;
    private static final int KEYS_PER_STEP = 1_000;

    /** By name, so that no key of a later release can be among them. */
    private static final Pattern KEYS = Pattern.compile(
            RedisKeys.PREFIX
                    + "(policy-(version|offsets)|history-millis|settings|lists|wide-entries|recent|event-types|webhooks"
                    + "|audit-(lines|import|key-records)"
                    + "|(policy|list|list-imported|list-written|alerts?|alert-(body|activity|action)|e|minute|audit|follower"
                    + "|d|body|pending|conflicts|webhook):.*)",
            Pattern.DOTALL);

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final RedisStore redis;
    private String cursor = "0";

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the service stops.
    EarlierIndex(RedisStore redis) {
        this.redis = redis;
        thread.scheduleWithFixedDelay(this::sweep, CHECK_SECONDS, CHECK_SECONDS, TimeUnit.SECONDS);
    }

    private void sweep() {
        try {
            // Unlike a read, this question leaves the key idle. A key that is not there gives 0.
            while (!thread.isShutdown()
                    && redis.call("OBJECT", "IDLETIME", IN_USE).number() >= UNUSED_FOR.toSeconds()) {
                step();
            }
        } catch (IndexUnavailableException e) {
            LOG.debugf("The earlier release's index stays for now: %s", e.getMessage());
        }
    }

    private void step() {
        Reply page = redis.call("SCAN", cursor, "MATCH", RedisKeys.PREFIX + "*", "COUNT", KEYS_PER_STEP);
        List<String> keys = page.get(1).texts().stream()
                .filter(key -> KEYS.matcher(key).matches() && !key.equals(IN_USE))
                .toList();
        if (!keys.isEmpty()) {
            redis.call("UNLINK", keys);
        }
        cursor = page.get(0).text();
        if (cursor.equals("0")) {
            redis.call("UNLINK", IN_USE);
            redis.rewriteAppendOnlyFile();
            LOG.info("Deleted the index that the earlier release kept in Redis");
        }
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        thread.shutdown();
    }
}
