package dev.weir.bench.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.process.Waiting;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** Changes a stack's policy through its API. */
final class LivePolicy {
    static final Duration PATIENCE = Duration.ofMinutes(20);

    private static final String PREPARATION = "/v1/policy/preparation";
    private static final int PREPARING = 202;

    private final StackClient alerts;

    LivePolicy(RunningStack stack) {
        alerts = stack.connection().client(Service.ALERT, "analyst");
    }

    /** Returns its hash. */
    String uploadModel(byte[] file) {
        return alerts.send("PUT", "/v1/models", file, Map.of("Content-Type", "application/octet-stream"))
                .json()
                .path("sha256")
                .asText();
    }

    /** Returns once it is live, and does something ten times a second until then. */
    void apply(String policy, Runnable meanwhile) throws IOException, InterruptedException {
        HttpReply reply = submit(policy);
        if (reply.status() != PREPARING) {
            reply.json();
            return;
        }
        Waiting.until("the policy to go live", PATIENCE, () -> {
            meanwhile.run();
            return !isPreparing();
        });
        WrongAnswerException.checkEqual("the preparation", status(), "live");
    }

    void apply(String policy) throws IOException, InterruptedException {
        apply(policy, () -> {});
    }

    HttpReply submit(String policy) {
        return alerts.send("PUT", "/v1/policy", policy.getBytes(UTF_8), Map.of("Content-Type", "application/yaml"));
    }

    HttpReply withdraw() {
        return alerts.send("DELETE", PREPARATION, new byte[0], Map.of());
    }

    boolean isPreparing() {
        return status().equals("preparing");
    }

    private String status() {
        return alerts.send("GET", PREPARATION, new byte[0], Map.of())
                .parsed()
                .path("status")
                .asText();
    }
}
