package dev.weir.systemtests.deploy;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.INGEST;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.client.Service;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The job's metrics come from a Flink cluster, so ClusterIT looks for those. */
class MonitoringIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();

    @Test
    void theServicesHaveEveryMetricThatIsWatched() {
        // A rule has a series only once it has fired, and an endpoint once it is registered.
        api.policy("rules: [{id: large, when: event.amount > 100, then: review}]");
        api.pay("amount", 250);
        String url = "http://" + Ports.HOST + ":" + stack.ports().demoWebhooks();
        String endpoint = Api.expect(201, api.call(ALERT, "POST", "/v1/webhooks", Map.of("url", url), "admin"))
                .path("id")
                .asText();
        try {
            Await.until("the endpoint's metrics", () -> scrape(Service.values()).contains("endpoint=\"" + endpoint));
            assertThat(Monitoring.missingFrom(scrape(Service.values()), "(?:weir|http|process)_"))
                    .isEmpty();
        } finally {
            api.call(ALERT, "DELETE", "/v1/webhooks/" + endpoint, null, "admin");
        }
    }

    @Test
    void aCallThatIsTurnedAwayIsCountedByItsStatus() {
        Api.expect(
                401,
                api.call(INGEST, "POST", "/v1/transactions", "{}", "gateway", Map.of("Authorization", "Bearer x")));

        Await.until(
                "the count",
                () -> scrape(INGEST)
                        .lines()
                        .anyMatch(line -> line.startsWith("http_server_requests_seconds_count")
                                && line.contains("status=\"401\"")));
    }

    private String scrape(Service... services) {
        return Stream.of(services)
                .map(service -> api.call(service, "GET", "/q/metrics", null, "admin", Map.of("Accept", "text/plain"))
                        .body())
                .collect(joining("\n"));
    }
}
