package dev.weir.systemtests.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.StackClient;
import dev.weir.stack.up.Ports;
import dev.weir.systemtests.fixture.Await;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The job's checkpoints, through its Flink's REST API. */
final class JobCheckpoints {
    private final StackClient flink;

    JobCheckpoints(Ports ports) {
        this.flink = new StackClient(URI.create("http://" + Ports.HOST + ":" + ports.job()), "none", Duration.ZERO);
    }

    /** Takes one now, and returns its number once it is complete. */
    long take() {
        return Await.value("a checkpoint", () -> path().flatMap(this::tryToTake));
    }

    /** The number of the checkpoint from which the running job began. */
    long awaitRestored() {
        return Await.value(
                "a job that has restored a checkpoint",
                () -> path().map(path -> get(path).at("/latest/restored/id"))
                        .filter(JsonNode::isNumber)
                        .map(JsonNode::asLong));
    }

    /** Flink declines while the job is still starting. */
    private Optional<Long> tryToTake(String path) {
        String request =
                flink.send("POST", path, Map.of()).parsed().path("request-id").asText();
        JsonNode outcome = Await.value(
                "the end of a checkpoint",
                () -> Optional.of(get(path + "/" + request))
                        .filter(status -> !status.at("/status/id").asText().equals("IN_PROGRESS")));
        return Optional.of(outcome.at("/operation/checkpointId"))
                .filter(JsonNode::isNumber)
                .map(JsonNode::asLong);
    }

    private Optional<String> path() {
        return Optional.of(get("/jobs").at("/jobs/0"))
                .filter(job -> job.path("status").asText().equals("RUNNING"))
                .map(job -> "/jobs/" + job.path("id").asText() + "/checkpoints");
    }

    private JsonNode get(String path) {
        try {
            return flink.send("GET", path, new byte[0], Map.of()).parsed();
        } catch (CommandFailedException notListening) {
            return MissingNode.getInstance();
        }
    }
}
