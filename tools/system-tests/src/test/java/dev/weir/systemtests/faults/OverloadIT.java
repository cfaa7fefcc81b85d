package dev.weir.systemtests.faults;

import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An ingest service is offered twice its heap while the part behind it takes nothing. */
class OverloadIT {
    private static final int HEAP_MEGABYTES = 64;
    private static final int CAPACITY = 20;
    private static final int PAYMENTS = 2_500;
    private static final Map<String, String> FIFTY_SIX_KILOBYTES =
            IntStream.range(0, 14).boxed().collect(toMap(i -> "note" + i, i -> "x".repeat(4_000)));

    private final Stack stack = Stack.shared();
    private final String card = fresh("card");

    private record Sent(String id, HttpReply reply) {}

    @ParameterizedTest
    @CsvSource({"join-job,WEIR_INGEST_MAX_WAITING", "kafka,WEIR_PUBLISH_MAX_IN_FLIGHT"})
    void whatIsPastCapacityIsShedAndWhatWasTakenIsDecided(String stuck, String limit) throws Exception {
        stack.api().policy("features: {n: {fn: count, by: cardId, within: 1h}}\n" + Api.NO_RULES);
        Map<String, String> settings = Map.of(
                limit,
                String.valueOf(CAPACITY),
                "JDK_JAVA_OPTIONS",
                "-Xmx" + HEAP_MEGABYTES + "m -XX:+ExitOnOutOfMemoryError");
        try (ExtraService ingest = new ExtraService(stack, INGEST, settings)) {
            ingest.awaitReady();
            Map<Integer, List<Sent>> byStatus;
            stack.pause(stuck);
            try {
                byStatus = flood(ingest.api()).stream()
                        .collect(groupingBy(sent -> sent.reply().status()));
            } finally {
                stack.resume(stuck);
                stack.awaitReady();
            }

            assertThat(byStatus.keySet()).contains(429).isSubsetOf(202, 429, 503);
            assertThat(byStatus.get(429))
                    .allMatch(sent ->
                            sent.reply().headers().firstValue("Retry-After").isPresent());
            ingest.awaitReady();
            Await.until(
                    "an idle instance", () -> isIdle(ingest.get("/q/metrics").body()));

            List<Sent> taken = byStatus.getOrDefault(202, List.of());
            taken.forEach(sent -> ingest.api().latest(sent.id()));
            int mayHaveLanded = byStatus.getOrDefault(503, List.of()).size();
            assertThat(ingest.api().pay("cardId", card).at("/features/n").asInt() - 1)
                    .isBetween(taken.size(), taken.size() + mayHaveLanded);
        }
    }

    private List<Sent> flood(Api api) {
        ExecutorService callers = Executors.newFixedThreadPool(2 * CAPACITY);
        try {
            List<CompletableFuture<Sent>> calls = IntStream.range(0, PAYMENTS)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> pay(api), callers))
                    .toList();
            return calls.stream().map(CompletableFuture::join).toList();
        } finally {
            callers.shutdownNow();
        }
    }

    private Sent pay(Api api) {
        String id = fresh("tx");
        Map<String, Object> payment =
                fields("id", id, "amount", 1, "currency", "USD", "cardId", card, "attributes", FIFTY_SIX_KILOBYTES);
        return new Sent(id, api.post(payment, 2_000));
    }

    private static boolean isIdle(String metrics) {
        return metrics.contains("weir_ingest_waiting 0.0") && metrics.contains("weir_publish_in_flight 0.0");
    }
}
