package dev.weir.systemtests.cluster;

import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import dev.weir.systemtests.fixture.Await;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Each shopper pays again and again, one payment at a time, so its nth payment must count n. */
final class Shoppers implements AutoCloseable {
    static final String POLICY = """
            features:
              payments: {fn: count, of: transaction, by: userId, within: 1h}
            rules:
              - {id: many, when: features.payments > 100, then: review}
              - {id: risky, when: fingerprint.riskScore >= 70, then: block}
            """;

    private static final int COUNT = 6;
    private static final int MAX_PAYMENTS_EACH = 10_000;
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final StackClient ingest;
    private final StackClient fingerprints;
    private final AtomicInteger decided = new AtomicInteger();
    private final AtomicInteger pending = new AtomicInteger();
    private List<CompletableFuture<Integer>> paid = List.of();
    private volatile boolean stopping;

    Shoppers(Services services) {
        ingest = services.asGateway(Service.INGEST);
        fingerprints = services.asGateway(Service.FINGERPRINT);
    }

    void start() {
        paid = IntStream.range(0, COUNT)
                .mapToObj(shopper -> CompletableFuture.supplyAsync(() -> shop(shopper), job -> new Thread(job).start()))
                .toList();
    }

    void awaitVerdicts(int more) {
        int goal = decided.get() + more;
        Await.until(more + " more verdicts", () -> {
            paid.forEach(shopper -> shopper.getNow(0));
            return decided.get() >= goal;
        });
    }

    /** Stops, checks every payment's decision, and returns how many there are. */
    int audit() {
        close();
        for (int shopper = 0; shopper < COUNT; shopper++) {
            for (int n = paid.get(shopper).join(); n > 0; n--) {
                String path = "/v1/transactions/" + id(shopper, n) + "?wait=10000";
                assertCounts(n, expect(200, ingest.send("GET", path, new byte[0], Map.of())));
            }
        }
        return decided.get() + pending.get();
    }

    String tally() {
        return decided + " answered with a verdict, " + pending + " pending";
    }

    @Override
    public void close() {
        stopping = true;
    }

    /** A device's fingerprint comes before its payment, after it, or never. */
    private int shop(int shopper) {
        int n = 0;
        while (!stopping && n < MAX_PAYMENTS_EACH) {
            String id = id(shopper, ++n);
            Map<String, Object> fingerprint = fields("deviceId", id, "riskScore", n % 100);
            if (n % 3 == 0) {
                expect(202, fingerprints.send("POST", "/v1/fingerprints", fingerprint));
            }
            HttpReply reply = ingest.send(
                    "POST",
                    "/v1/transactions",
                    fields("id", id, "amount", 10, "currency", "USD", "userId", shopper, "deviceId", id));
            if (reply.status() == 202) {
                pending.incrementAndGet();
            } else {
                assertCounts(n, expect(200, reply));
                decided.incrementAndGet();
            }
            if (n % 3 == 1) {
                expect(202, fingerprints.send("POST", "/v1/fingerprints", fingerprint));
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return n;
    }

    private static void assertCounts(int n, JsonNode decision) {
        assertThat(decision.path("features").path("payments").asInt())
                .as("%s", decision)
                .isEqualTo(n);
    }

    private static String id(int shopper, int n) {
        return "tx_" + shopper + "_" + n;
    }
}
