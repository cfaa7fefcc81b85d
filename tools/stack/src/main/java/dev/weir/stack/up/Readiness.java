package dev.weir.stack.up;

import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import dev.weir.model.event.Event;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Waits for the parts of a starting stack, and gives up as soon as one of them dies. */
final class Readiness {
    /** Long, because after an outage Redis has to catch up. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** After an upgrade the job may have to rebuild its state, which takes as long as the log is large. */
    private static final Duration JOB_PATIENCE = Duration.ofDays(7);

    private static final Duration NOTE_STEP = Duration.ofSeconds(30);
    private static final Duration POLL_STEP = Duration.ofMillis(100);

    /** A service logs each time that it says no. */
    private static final Duration WARMING_STEP = Duration.ofMillis(500);

    private static final int UNAUTHORIZED = 401;
    private static final Pattern WARMING = Pattern.compile("\"warm\",\\s*\"status\":\\s*\"DOWN\"");

    private final Supervisor supervisor;
    private final PrintWriter err;
    private boolean warming;
    private boolean toldOfWarmUp;

    Readiness(Supervisor supervisor, PrintWriter err) {
        this.supervisor = supervisor;
        this.err = err;
    }

    void awaitPort(String name, int port) throws InterruptedException {
        await(name, () -> Ports.isListening(port));
    }

    /** Sends one event through ingest, the job, the rules and Redis. No rule applies to it, and nobody hears of it. */
    void awaitPipeline(Connection stack) throws InterruptedException {
        for (Service service : Service.values()) {
            await(service.processName(), () -> isReady(get(stack, service, "/q/health/ready")));
        }
        await("the first policy", () -> isSettled(get(stack, Service.ALERT, "/v1/policy")));
        await("the job to catch up and decide a probe; its log says how far it is", JOB_PATIENCE, () -> {
            // The ledger keeps no probes, so a retry might find no decision.
            Map<String, String> probe =
                    Map.of("type", Event.PROBE_TYPE, "id", UUID.randomUUID().toString());
            HttpReply reply = client(stack, Service.INGEST).send("POST", "/v1/events?wait=2000", probe);
            if (reply.status() == UNAUTHORIZED) {
                err.println(
                        "The first admin key has been revoked, so no probe was sent. Give commands another with --key.");
            }
            return isSettled(reply);
        });
    }

    private boolean isReady(HttpReply health) {
        warming = WARMING.matcher(health.body()).find();
        if (warming && !toldOfWarmUp) {
            toldOfWarmUp = true;
            err.println("Warming up, so that the first payments are quick (WEIR_WARM_UP=0 skips this)");
        }
        return health.isSuccess();
    }

    private static boolean isSettled(HttpReply reply) {
        return reply.status() == 200 || reply.status() == UNAUTHORIZED;
    }

    private static HttpReply get(Connection stack, Service service, String path) {
        return client(stack, service).send("GET", path, new byte[0], Map.of());
    }

    private static StackClient client(Connection stack, Service service) {
        return new StackClient(stack.url(service), stack.key("admin"), Duration.ZERO);
    }

    private void await(String what, BooleanSupplier ready) throws InterruptedException {
        await(what, PATIENCE, ready);
    }

    private void await(String what, Duration patience, BooleanSupplier ready) throws InterruptedException {
        long began = System.nanoTime();
        Duration nextNote = NOTE_STEP;
        while (!answers(ready)) {
            supervisor.requireNoDeath();
            Duration waited = Duration.ofNanos(System.nanoTime() - began);
            if (waited.compareTo(patience) > 0) {
                throw new CommandFailedException(
                        "gave up waiting for " + what + ": see the logs in the stack's folder");
            }
            if (waited.compareTo(nextNote) > 0) {
                err.println("Still waiting for " + what);
                nextNote = nextNote.plus(NOTE_STEP);
            }
            Thread.sleep((warming ? WARMING_STEP : POLL_STEP).toMillis());
        }
        supervisor.requireNoDeath();
    }

    private static boolean answers(BooleanSupplier ready) {
        try {
            return ready.getAsBoolean();
        } catch (CommandFailedException notListeningYet) {
            return false;
        }
    }
}
