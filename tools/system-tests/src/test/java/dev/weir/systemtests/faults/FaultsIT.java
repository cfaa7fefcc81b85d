package dev.weir.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.Service;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The seeded fault test. Each round has the next seed and a new stack, so one that fails can be run alone. */
class FaultsIT {
    private static final long FIRST_SEED = Long.getLong("weir.faults.seed", 1);
    private static final int ROUNDS = Integer.getInteger("weir.faults.rounds", 1);

    /** By default, long enough for two join intervals to open and close unseen. */
    private static final Duration JOB_OUTAGE = Duration.ofSeconds(Long.getLong("weir.faults.outageSeconds", 10));

    static LongStream seeds() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + ROUNDS);
    }

    /** Just before the faults, so that a restarted job is likely to decide the payment again. Returns its id. */
    private static String payAndErase(Api api, String person) {
        String id = api.pay("userId", person, "amount", 1).path("id").asText();
        Map<String, Object> subject = Api.fields("field", "userId", "value", person);
        Api.expect(200, api.call(Service.ALERT, "POST", "/v1/subjects/erasure", subject, "admin"));
        return id;
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingIsLostCountedTwiceOrChanged(long seed) throws Exception {
        try (OwnPostgres postgres = new OwnPostgres();
                Stack stack =
                        Stack.startPrivate(Map.of("WEIR_JOB_PARALLELISM", "2", "WEIR_DATABASE_URL", postgres.url()))) {
            assumeTrue(stack.connection().pids().containsKey("kafka"), "Kafka and Redis are not local processes");
            System.out.printf("Seed %d, with logs in %s%n", seed, stack.dir());
            stack.api().policy(Checkout.POLICY);
            String person = Api.fresh("person");
            String erased = payAndErase(stack.api(), person);
            try (Receiver hook = new Receiver(stack.api());
                    Traffic traffic = new Traffic(seed, List.of(stack.api()))) {
                new Faults(stack, postgres, traffic, seed, JOB_OUTAGE).run();

                List<Checkout> checkouts = traffic.finish();
                Audit audit = new Audit(stack, traffic.prefix(), checkouts);
                audit.assertDecisions();
                audit.assertAlerts();
                audit.assertLedger();
                assertThat(stack.api().latest(erased).toString()).doesNotContain(person);
                int webhooks = audit.assertWebhooks(hook);
                assertThat(audit.repeatedRevisions()).isPositive();

                JsonNode replay = Json.MAPPER.readTree(
                        stack.weir("replay", "--json").expect(0).out());
                assertThat(replay.path("mismatches").asInt(-1)).isZero();
                assertThat(replay.path("decisions").asInt()).isGreaterThanOrEqualTo(checkouts.size());
                System.out.printf(
                        "%d payments, %d revisions written again, %d webhooks in %d requests%n",
                        checkouts.size(),
                        audit.repeatedRevisions(),
                        webhooks,
                        hook.unverified().size());
            }
        }
    }
}
