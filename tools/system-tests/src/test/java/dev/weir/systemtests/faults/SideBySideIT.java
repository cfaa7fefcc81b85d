package dev.weir.systemtests.faults;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.FINGERPRINT;
import static dev.weir.cli.client.Service.INGEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Two instances of each service, with two partitions, so that both alert services decide. */
@EnabledIfSystemProperty(named = "weir.slow", matches = "true", disabledReason = "it runs with -Dweir.slow")
class SideBySideIT {
    private static final Pattern HAS_DECIDED = Pattern.compile("weir_decisions_total\\{.*} [1-9]");

    @Test
    void anyInstanceTakesAnyCallAndNoWebhookIsSentByBoth() throws Exception {
        try (Stack stack = Stack.startPrivate(Stack.onPostgres(Map.of("WEIR_JOB_PARALLELISM", "2")));
                ExtraService ingest = new ExtraService(stack, INGEST, Map.of());
                ExtraService fingerprint = new ExtraService(stack, FINGERPRINT, Map.of());
                ExtraService alert = new ExtraService(stack, ALERT, Map.of())) {
            List.of(ingest, fingerprint, alert).forEach(ExtraService::awaitReady);
            alert.api().policy(Checkout.POLICY);
            List<Api> instances = List.of(stack.api(), ingest.api(), fingerprint.api(), alert.api());

            // Both alert services race for each new endpoint.
            try (Receiver one = new Receiver(stack.api());
                    Receiver other = new Receiver(alert.api());
                    Traffic traffic = new Traffic(1, instances)) {
                Await.until("decisions by both", () -> hasDecided(stack.api()) && hasDecided(alert.api()));
                traffic.awaitMore(100);

                Audit audit = new Audit(stack, traffic.prefix(), traffic.finish());
                audit.assertDecisions();
                audit.assertAlerts();
                audit.assertLedger();
                for (Receiver hook : List.of(one, other)) {
                    int due = audit.assertWebhooks(hook);
                    hook.awaitLog("pending", 0);
                    assertThat(hook.messages()).hasSize(due);
                }
            }
        }
    }

    private static boolean hasDecided(Api api) {
        return HAS_DECIDED
                .matcher(api.call(ALERT, "GET", "/q/metrics", null, "admin").body())
                .find();
    }
}
