package dev.weir.stack.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.stack.shop.Order.State;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a Weir that gives prepared replies. The test decides when a pause is over. */
class OrdersTest {
    private static final String ID = "order_1";
    private static final Checkout MUG = new Checkout(ID, "14.00", "a@example.com", "card_1", "");
    private static final String NO_REPLY = "";
    private static final String ALLOW = "200 {'verdict': 'allow', 'fingerprint': {'status': 'missing'}}";
    private static final String STEP_UP = "200 {'verdict': 'allow', 'actions': ['call', 'request_3ds']}";

    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final List<Duration> pauses = new ArrayList<>();
    private final Queue<Runnable> due = new ArrayDeque<>();
    private volatile String reply = NO_REPLY;
    private HttpServer weir;
    private Orders orders;

    @BeforeEach
    void start() throws IOException {
        weir = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        weir.createContext("/", this::answer);
        weir.start();
        URI url = URI.create("http://127.0.0.1:" + weir.getAddress().getPort());
        orders = new Orders(new WeirClient(url, "key"), (pause, task) -> {
            pauses.add(pause);
            due.add(task);
        });
    }

    @AfterEach
    void stop() {
        weir.stop(0);
    }

    @Test
    void anOrderIsPendingThroughAnOutageAndIsSentUnchanged() {
        assertThat(place(NO_REPLY)).isEqualTo(State.PENDING);
        assertThat(then("503 {}")).isEqualTo(State.PENDING);
        assertThat(then("429 {}")).isEqualTo(State.PENDING);
        assertThat(then("202 {'status': 'pending', 'verdict': 'allow'}")).isEqualTo(State.PENDING);
        assertThat(then(ALLOW)).isEqualTo(State.ACCEPTED);

        assertThat(calls).hasSize(5).containsOnly(calls.get(0));
        assertThat(pauses).extracting(Duration::toMillis).containsExactly(500L, 600_000L, 600_000L, 4_000L);
        assertThat(due).isEmpty();
    }

    @Test
    void anOutageThatDoesNotEndCancelsTheOrder() {
        place("503 {}");
        while (!due.isEmpty()) {
            then("503 {}");
        }

        assertThat(orders.get(ID).state()).isEqualTo(State.CANCELLED);
        assertThat(calls).hasSize(7);
    }

    @Test
    void aCheckoutMakesOneOrder() {
        place(ALLOW);

        orders.place(new Checkout(ID, MUG.price(), MUG.email(), MUG.card(), "a_device"), "192.0.2.2");

        assertThatThrownBy(() -> orders.place(new Checkout(ID, "89.00", MUG.email(), MUG.card(), ""), "192.0.2.1"))
                .hasMessageContaining("already placed another order");
        assertThat(calls).hasSize(1);
    }

    @Test
    void aRefusedCallIsNotRepeated() {
        assertThat(place("422 {'detail': 'email must be an address'}")).isEqualTo(State.CANCELLED);

        assertThat(orders.get(ID).failure()).isEqualTo("email must be an address");
        assertThat(due).isEmpty();
    }

    @Test
    void aRevisionAndThenTheReviewAreFollowed() {
        assertThat(place("200 {'verdict': 'allow', 'fingerprint': {'status': 'matched'}}"))
                .isEqualTo(State.ACCEPTED);
        assertThat(then("200 {'verdict': 'review'}")).isEqualTo(State.HELD);
        assertThat(then("503 {}")).isEqualTo(State.HELD);
        assertThat(then("200 {'verdict': 'review', 'resolution': {'status': 'legitimate'}}"))
                .isEqualTo(State.ACCEPTED);

        assertThat(calls.get(3)).isEqualTo("GET /v1/transactions/order_1?wait=500 ");
        assertThat(due).isEmpty();
    }

    @Test
    void aReviewThatEndsHoursLaterIsStillHeardOf() {
        place("200 {'verdict': 'review'}");
        for (int tenMinutes = 0; tenMinutes < 18; tenMinutes++) {
            assertThat(then("503 {}")).isEqualTo(State.HELD);
        }

        assertThat(then("200 {'verdict': 'review', 'resolution': {'status': 'fraud'}}"))
                .isEqualTo(State.DECLINED);
        assertThat(due).isEmpty();
    }

    @Test
    void theBankIsAskedOnce() {
        assertThat(place(STEP_UP)).isEqualTo(State.CHALLENGED);

        orders.authenticate(ID, false);
        orders.authenticate(ID, true);

        assertThat(orders.get(ID).state()).isEqualTo(State.DECLINED);
    }

    @Test
    void aBlockedPaymentIsNotChallenged() {
        assertThat(place(STEP_UP.replace("allow", "block"))).isEqualTo(State.DECLINED);
    }

    private State place(String firstReply) {
        reply = firstReply;
        orders.place(MUG, "192.0.2.1");
        return orders.get(ID).state();
    }

    private State then(String nextReply) {
        reply = nextReply;
        due.remove().run();
        return orders.get(ID).state();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        calls.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + sent);
        if (!reply.equals(NO_REPLY)) {
            byte[] body = reply.substring(4).replace('\'', '"').getBytes(UTF_8);
            exchange.getResponseHeaders().set("Retry-After", "600");
            exchange.sendResponseHeaders(Integer.parseInt(reply.substring(0, 3)), body.length);
            exchange.getResponseBody().write(body);
        }
        exchange.close();
    }
}
