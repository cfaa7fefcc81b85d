package dev.weir.stack.demo;

import dev.weir.cli.BadInputException;
import dev.weir.cli.CommandFailedException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Random;

/** About one visit a second, most of them harmless, until its thread is interrupted. */
final class DemoTraffic implements Runnable {
    private static final Duration STEP = Duration.ofSeconds(1);
    private static final int FIRST_CUSTOMER = 100;
    private static final int CUSTOMERS = 2000;

    private final Gateway gateway;
    private final PrintWriter err;
    private final Random random = new Random(1);

    DemoTraffic(Gateway gateway, PrintWriter err) {
        this.gateway = gateway;
        this.err = err;
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(STEP.toMillis());
                try {
                    visit(Customer.numbered(FIRST_CUSTOMER + random.nextInt(CUSTOMERS)));
                } catch (CommandFailedException | BadInputException e) {
                    if (!Thread.currentThread().isInterrupted()) {
                        err.println("A sample payment failed: " + e.getMessage());
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void visit(Customer customer) {
        int percentile = random.nextInt(100);
        long cents = 5_00L + random.nextInt(95_00);
        if (percentile < 92) {
            gateway.fingerprint(customer, random.nextInt(25));
            gateway.logIn(customer);
            gateway.pay(customer, cents);
        } else if (percentile < 96) {
            gateway.pay(customer, cents);
            gateway.fingerprint(customer, 70 + random.nextInt(30));
        } else if (percentile < 99) {
            gateway.pay(customer.at("203.0.113." + random.nextInt(256)), cents);
        } else {
            for (int card = 0; card < 9; card++) {
                gateway.pay(customer.withCard("tok_stolen_" + random.nextInt(1_000_000)), 1_00);
            }
        }
    }
}
