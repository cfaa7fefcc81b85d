package dev.weir.job.launch;

import dev.weir.job.runtime.StatePurge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * Where the live job runs. With {@value #DIR} set it has a Flink of its own, and resumes from the newest whole checkpoint
 * in that folder. Without, it is a job for a Flink cluster.
 */
public final class Environments {
    static final String DIR = "WEIR_JOB_DIR";
    private static final String PORT = "WEIR_JOB_PORT";
    private static final String PARALLELISM = "WEIR_JOB_PARALLELISM";
    private static final String PURGE_PERIOD = "WEIR_JOB_PURGE_PERIOD";
    private static final String DEFAULT_PORT = "8090";

    private Environments() {}

    public static void run(Map<String, String> variables, ThrowingConsumer<StreamExecutionEnvironment, Exception> job)
            throws Exception {
        String dir = variables.get(DIR);
        if (dir == null) {
            job.accept(onCluster());
            return;
        }
        try (JobFolder folder = new JobFolder(Path.of(dir))) {
            job.accept(standalone(folder, variables));
        }
    }

    private static StreamExecutionEnvironment onCluster() {
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
        environment.configure(ClusterSettings.over(environment.getConfiguration()));
        return environment;
    }

    private static StreamExecutionEnvironment standalone(JobFolder folder, Map<String, String> variables)
            throws IOException {
        // Flink's RPC wakes a hundred times a second to look for time-outs, and Flink has no setting for that.
        System.setProperty("pekko.scheduler.tick-duration", "100ms");
        int port = Integer.parseInt(variables.getOrDefault(PORT, DEFAULT_PORT));
        Configuration settings = FlinkSettings.embedded(folder.freshScratch());
        settings.setString("rest.bind-port", String.valueOf(port));
        settings.setString("blob.server.port", String.valueOf(port + 1));
        settings.setString("execution.checkpointing.dir", "file:" + folder.checkpoints());
        settings.setString("execution.checkpointing.create-subdir", "false");
        if (variables.containsKey(PURGE_PERIOD)) {
            settings.setString(StatePurge.PERIOD.key(), variables.get(PURGE_PERIOD));
        }
        folder.keepNewestWholeCheckpoint().ifPresent(checkpoint -> {
            settings.setString("execution.state-recovery.path", "file:" + checkpoint);
            settings.setString("execution.state-recovery.claim-mode", "CLAIM");
        });
        int parallelism = Integer.parseInt(variables.getOrDefault(PARALLELISM, "1"));
        return StreamExecutionEnvironment.createLocalEnvironment(parallelism, settings);
    }
}
