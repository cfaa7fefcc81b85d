package dev.weir.stack.shop;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * Takes orders, and asks Weir about each until nothing more can change. The buyer waits only for the first call. A real
 * shop keeps its orders in a database, and can hear of revisions and resolutions by webhook instead of asking.
 */
final class Orders {
    interface Scheduler {
        void after(Duration pause, Runnable task);
    }

    private static final int MAX_ORDERS = 10_000;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    private static final Duration PATIENCE = Duration.ofHours(1);
    /** A review can take days, so the shop goes on asking about it, but rarely. */
    private static final Duration PAUSE_PAST_PATIENCE = Duration.ofMinutes(5);

    /** A revision can come until the join interval ends, which by default is five seconds after the payment. */
    private static final Duration REVISIONS_END = Duration.ofSeconds(6);

    private final Map<String, Order> orders = new ConcurrentHashMap<>();
    private final WeirClient weir;
    private final Scheduler scheduler;

    Orders(WeirClient weir, Scheduler scheduler) {
        this.weir = weir;
        this.scheduler = scheduler;
    }

    /** However often one checkout is submitted, it makes one order. */
    void place(Checkout checkout, String ip) {
        if (orders.size() >= MAX_ORDERS && !orders.containsKey(checkout.orderId())) {
            throw new Refusal(503, "The shop takes no more orders until it is restarted.");
        }
        Order earlier = orders.putIfAbsent(checkout.orderId(), Order.of(checkout));
        if (earlier == null) {
            new Enquiry(checkout.orderId(), checkout.payment(ip)).run();
        } else if (!earlier.checkout().buysTheSameAs(checkout)) {
            throw new Refusal(409, "This page has already placed another order. Please start a new checkout.");
        }
    }

    Order get(String id) {
        Order order = orders.get(id);
        if (order == null) {
            throw new Refusal(404, "There is no such order.");
        }
        return order;
    }

    void authenticate(String id, boolean passed) {
        update(get(id).checkout().orderId(), order -> order.afterChallenge(passed));
    }

    private Order update(String id, UnaryOperator<Order> change) {
        return requireNonNull(orders.computeIfPresent(id, (key, order) -> change.apply(order)));
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    /** The calls about one order, one after another. */
    private final class Enquiry implements Runnable {
        private final String id;
        private final Map<String, String> payment;
        private boolean decided;
        private Duration pause = FIRST_PAUSE;
        private Duration waited = Duration.ZERO;
        private Duration waitedSinceDecision = Duration.ZERO;

        Enquiry(String id, Map<String, String> payment) {
            this.id = id;
            this.payment = payment;
        }

        /** Posting the very same body again is safe, and is right whether or not Weir stored it the first time. */
        @Override
        public void run() {
            WeirClient.Reply reply = decided ? weir.get(id) : weir.post(payment);
            if (reply instanceof WeirClient.Decided answer) {
                decided = true;
                Order order = update(id, known -> known.decided(answer.decision()));
                if (order.waitsForWeir() || mayBeRevised(order)) {
                    askAgain(Duration.ZERO);
                }
            } else if (reply instanceof WeirClient.Refused refused) {
                update(id, order -> order.cancelledIfPending(refused.detail()));
            } else {
                askAgain(reply instanceof WeirClient.Unavailable down ? down.retryAfter() : Duration.ZERO);
            }
        }

        private boolean mayBeRevised(Order order) {
            String fingerprint = order.decision().at("/fingerprint/status").asText();
            return fingerprint.equals("awaited")
                    || (fingerprint.equals("matched") && waitedSinceDecision.compareTo(REVISIONS_END) < 0);
        }

        private void askAgain(Duration atLeast) {
            if (waited.compareTo(PATIENCE) >= 0) {
                Order order = update(id, known -> known.cancelledIfPending("There was no decision within an hour."));
                if (order.waitsForWeir()) {
                    scheduler.after(longer(atLeast, PAUSE_PAST_PATIENCE), this);
                }
                return;
            }
            Duration next = longer(atLeast, pause);
            waited = waited.plus(next);
            waitedSinceDecision = decided ? waitedSinceDecision.plus(next) : Duration.ZERO;
            pause = pause.multipliedBy(2).compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : LONGEST_PAUSE;
            scheduler.after(next, this);
        }
    }
}
