package dev.weir.systemtests.webhooks;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver.Answer;
import dev.weir.systemtests.webhooks.Receiver.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Each merchant has an endpoint, and every other one never answers. It prints how long the rest wait. */
@EnabledIfSystemProperty(named = "weir.slow", matches = "true", disabledReason = "it runs with -Dweir.slow")
class ThousandEndpointsIT {
    private static final int MERCHANTS = 1_200;
    private static final int SINGLE_PAYMENTS = 60;
    private static final Pattern THREADS = Pattern.compile("jvm_threads_live_threads ([0-9]+)");

    private final Api api = Stack.shared().api();
    private final String prefix = Api.fresh("shop") + "-";
    private final Map<Integer, String> endpoints = new ConcurrentHashMap<>();
    private final Map<String, Duration> delays = new ConcurrentHashMap<>();

    @Test
    void eachGetsItsOwnWithoutAThreadOfItsOwnAndTheDeadDelayNobody() {
        api.policy(WebhookIT.POLICY);
        try (Receiver server = new Receiver(api, "merchantId", prefix)) {
            server.answer(this::answer);
            forEachMerchant(i -> endpoints.put(i, register(server.url() + "/" + prefix + i, prefix + i)));
            forEachMerchant(i -> api.pay("merchantId", prefix + i));
            Await.until("every living endpoint's message", () -> delays.size() == MERCHANTS / 2);
            Await.until(
                    "an attempt at each",
                    () -> server.unverified().stream()
                                    .map(Message::uri)
                                    .distinct()
                                    .count()
                            == MERCHANTS);

            assertThat(server.unverified())
                    .allSatisfy(message -> assertThat(message.uri())
                            .endsWith("/"
                                    + message.json()
                                            .at("/data/event/merchantId")
                                            .asText()));
            Matcher threads = THREADS.matcher(
                    api.call(ALERT, "GET", "/q/metrics", null, "admin").body());
            assertThat(threads.find()).isTrue();
            assertThat(Integer.parseInt(threads.group(1))).isLessThan(MERCHANTS / 4);
            print("all at once");

            delays.clear();
            for (int i = 0; i < 2 * SINGLE_PAYMENTS; i += 2) {
                api.pay("merchantId", prefix + i);
                String uri = "/" + server.token + "/" + prefix + i;
                Await.until("a message while the dead hang", () -> delays.containsKey(uri));
            }
            print("one at a time");
        } finally {
            forEachMerchant(i -> api.call(ALERT, "DELETE", "/v1/webhooks/" + endpoints.get(i), null, "admin"));
        }
    }

    private void print(String payments) {
        List<Duration> sorted = delays.values().stream().sorted().toList();
        System.out.printf(
                "%d endpoints, payments %s; from event to webhook: median %d ms, longest %d ms%n",
                MERCHANTS,
                payments,
                sorted.get(sorted.size() / 2).toMillis(),
                sorted.get(sorted.size() - 1).toMillis());
    }

    private Answer answer(Message message) {
        if (message.uri().matches(".*[13579]")) {
            return Answer.NEVER;
        }
        Instant decided = Instant.parse(message.json().path("timestamp").asText());
        delays.putIfAbsent(message.uri(), Duration.between(decided, Instant.now()));
        return Answer.of(200);
    }

    private String register(String url, String merchantId) {
        return expect(
                        201,
                        api.call(ALERT, "POST", "/v1/webhooks", fields("url", url, "merchantId", merchantId), "admin"))
                .path("id")
                .asText();
    }

    private static void forEachMerchant(IntConsumer work) {
        ForkJoinPool callers = new ForkJoinPool(16);
        try {
            callers.submit(() -> IntStream.range(0, MERCHANTS).parallel().forEach(work))
                    .join();
        } finally {
            callers.shutdown();
        }
    }
}
