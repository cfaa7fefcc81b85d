package dev.weir.bench.stack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.StackClient;
import dev.weir.stack.up.Ports;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import redis.clients.jedis.Jedis;

/** How much a stack holds: Kafka's logs, Redis's memory, and the job's latest checkpoint. */
public final class StoredBytes {
    private static final int BROKER_ID = 1;
    private static final String USED_MEMORY = "used_memory:";

    private StoredBytes() {}

    /** The files of all topics, on the one broker. */
    static long kafka(RunningStack stack) throws IOException, InterruptedException {
        try (Admin admin = stack.kafka().admin()) {
            return admin.describeLogDirs(List.of(BROKER_ID)).allDescriptions().get().values().stream()
                    .flatMap(dirs -> dirs.values().stream())
                    .flatMap(dir -> dir.replicaInfos().values().stream())
                    .mapToLong(replica -> replica.size())
                    .sum();
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    static long redis(RunningStack stack) {
        try (Jedis redis = new Jedis(URI.create(stack.connection().redis()))) {
            return redis(redis);
        }
    }

    public static long redis(Jedis redis) {
        return redis.info("memory")
                .lines()
                .filter(line -> line.startsWith(USED_MEMORY))
                .mapToLong(line -> Long.parseLong(line.substring(USED_MEMORY.length())))
                .sum();
    }

    /** Waits for a checkpoint that began after this call. */
    static long job(RunningStack stack) throws InterruptedException {
        StackClient flink = new StackClient(
                URI.create("http://" + Ports.HOST + ":" + stack.ports().job()), "none");
        String checkpoints = "/jobs/" + flink.get("/jobs").at("/jobs/0/id").asText() + "/checkpoints";
        String request = flink.post(checkpoints, Map.of()).path("request-id").asText();
        JsonNode status;
        do {
            Thread.sleep(200);
            status = flink.get(checkpoints + "/" + request);
        } while (status.at("/status/id").asText().equals("IN_PROGRESS"));
        return flink.get(checkpoints + "/details/"
                        + status.at("/operation/checkpointId").asLong())
                .path("state_size")
                .asLong();
    }
}
