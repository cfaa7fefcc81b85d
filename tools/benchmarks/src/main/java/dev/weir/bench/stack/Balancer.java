package dev.weir.bench.stack;

import dev.weir.bench.gateway.Routes;
import dev.weir.bench.process.Waiting;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import dev.weir.stack.up.Ports;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Spreads the calls to one service over those of its instances that last said that they were ready. */
final class Balancer implements Routes, AutoCloseable {
    private static final Duration PROBE_STEP = Duration.ofMillis(200);
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Service service;
    private final Routes others;
    private final List<Integer> members;
    private final ScheduledExecutorService prober = Executors.newSingleThreadScheduledExecutor();
    private volatile List<Integer> ready = List.of();
    private int turn;

    Balancer(Service service, List<Integer> ports, Routes others) {
        this.members = List.copyOf(ports);
        this.service = service;
        this.others = others;
        var unused = prober.scheduleWithFixedDelay(this::probe, 0, PROBE_STEP.toMillis(), TimeUnit.MILLISECONDS);
    }

    void awaitReady(int instances) throws IOException, InterruptedException {
        Waiting.until(
                instances + " of " + service.processName() + " to be ready", PATIENCE, () -> ready.size() == instances);
    }

    @Override
    public OptionalInt portOf(Service wanted) {
        if (wanted != service) {
            return others.portOf(wanted);
        }
        List<Integer> ports = ready;
        return ports.isEmpty() ? OptionalInt.empty() : OptionalInt.of(ports.get(turn++ % ports.size()));
    }

    private void probe() {
        ready = members.stream().filter(Balancer::isReady).toList();
    }

    private static boolean isReady(int port) {
        try {
            return new StackClient(URI.create("http://" + Ports.HOST + ":" + port), "none", Duration.ZERO)
                    .withReplyTimeout(PROBE_TIMEOUT)
                    .send("GET", "/q/health/ready", new byte[0], Map.of())
                    .isSuccess();
        } catch (CommandFailedException notListening) {
            return false;
        }
    }

    @Override
    public void close() {
        prober.shutdownNow();
    }
}
