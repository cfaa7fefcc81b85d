package dev.weir.job;

import static java.util.Objects.requireNonNull;

import dev.weir.job.kafka.KafkaEnds;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.TopicAdmin;
import dev.weir.model.log.ClearCards;
import dev.weir.model.log.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.clients.admin.Admin;

/**
 * The live job. With {@value #DIR} set it runs a Flink of its own and resumes from the newest whole checkpoint there.
 * Without, it is a job for a Flink cluster. Kafka's settings stay out of Flink's configuration, which its UI shows.
 */
public final class JoinJob {
    static final String DIR = "WEIR_JOB_DIR";
    private static final String PORT = "WEIR_JOB_PORT";
    private static final String PARALLELISM = "WEIR_JOB_PARALLELISM";
    private static final String DEFAULT_PORT = "8090";

    private JoinJob() {}

    public static void main(String[] args) throws Exception {
        Map<String, String> variables = System.getenv();
        String dir = variables.get(DIR);
        if (dir == null) {
            run(onCluster(), variables);
            return;
        }
        try (JobFolder folder = new JobFolder(Path.of(dir))) {
            run(standalone(folder, variables), variables);
        }
    }

    private static void run(StreamExecutionEnvironment environment, Map<String, String> variables) throws Exception {
        KafkaSettings kafka = new KafkaSettings(variables);
        ClearCards cards = new ClearCards(variables.get(ClearCards.KEY_VARIABLE));
        int eventPartitions;
        try (Admin admin = kafka.admin()) {
            eventPartitions = requireNonNull(new TopicAdmin(admin).check().get(Topic.EVENTS));
        }
        KafkaEnds.write(Pipeline.of(KafkaEnds.inputs(environment, kafka, cards, eventPartitions)), kafka);
        environment.execute("weir-join-job");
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
        folder.keepNewestWholeCheckpoint().ifPresent(checkpoint -> {
            settings.setString("execution.state-recovery.path", "file:" + checkpoint);
            settings.setString("execution.state-recovery.claim-mode", "CLAIM");
        });
        int parallelism = Integer.parseInt(variables.getOrDefault(PARALLELISM, "1"));
        return StreamExecutionEnvironment.createLocalEnvironment(parallelism, settings);
    }
}
