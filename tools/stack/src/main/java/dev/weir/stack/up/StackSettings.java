package dev.weir.stack.up;

import dev.weir.cli.BadInputException;
import java.nio.file.Path;
import java.util.Map;

/**
 * What the user chose for a local stack.
 *
 * @param external whether to use the Kafka and Redis that the environment names, and start neither
 */
public record StackSettings(Path dir, Ports ports, boolean external, Map<String, String> environment) {

    /** One for each parallel part of the job: more would only add ticks. */
    int partitions() {
        String parallelism = environment.getOrDefault("WEIR_JOB_PARALLELISM", "1");
        if (!parallelism.matches("[1-9][0-9]{0,2}")) {
            throw new BadInputException("WEIR_JOB_PARALLELISM must be a whole number from 1 to 999");
        }
        return Integer.parseInt(parallelism);
    }

    @Override
    public String toString() {
        return "StackSettings[" + dir + ", " + ports + "]";
    }
}
