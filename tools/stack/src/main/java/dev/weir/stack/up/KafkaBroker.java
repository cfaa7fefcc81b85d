package dev.weir.stack.up;

import java.nio.file.Files;
import java.nio.file.Path;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;

/** The main class of the local Kafka process. It formats a new data folder first, which saves starting another JVM. */
public final class KafkaBroker {
    private KafkaBroker() {}

    /** Takes the properties file and the data folder that it names. */
    public static void main(String[] args) {
        if (!Files.exists(Path.of(args[1], "meta.properties"))) {
            String[] format = {
                "format",
                "--config",
                args[0],
                "--cluster-id=" + Uuid.randomUuid(),
                // With this feature, a broker that was killed is not trusted to lead, and here there is no other.
                "--feature=eligible.leader.replicas.version=0"
            };
            int status = StorageTool.execute(format, System.out);
            if (status != 0) {
                System.exit(status);
            }
        }
        Kafka.main(new String[] {args[0]});
    }
}
