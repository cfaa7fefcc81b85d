package dev.weir.job.launch;

import static org.apache.flink.configuration.CheckpointingOptions.CHECKPOINTS_DIRECTORY;
import static org.apache.flink.configuration.CheckpointingOptions.CHECKPOINT_STORAGE;
import static org.apache.flink.configuration.JobManagerOptions.SCHEDULER_MODE;
import static org.apache.flink.configuration.PipelineOptions.PARALLELISM_OVERRIDES;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;

/** What the job adds to the Flink configuration that it is submitted with. */
final class ClusterSettings {
    private ClusterSettings() {}

    /** @throws IllegalStateException naming the option to change, if the job would lose its state or stand still */
    static Configuration over(ReadableConfig given) {
        if (given.getOptional(CHECKPOINTS_DIRECTORY).orElse("").isBlank()) {
            throw new IllegalStateException(("the job needs a place for its checkpoints: submit it with -D%s=URI, which"
                            + " every Flink process must reach, or set %s to run it without a cluster")
                    .formatted(CHECKPOINTS_DIRECTORY.key(), Environments.DIR));
        }
        // The job's shape, and its number of readers, follow from the parallelism that it is submitted with.
        if (given.getOptional(SCHEDULER_MODE).isPresent()
                || !given.get(PARALLELISM_OVERRIDES).isEmpty()) {
            throw new IllegalStateException("the job is rescaled only through a savepoint: remove %s and %s"
                    .formatted(SCHEDULER_MODE.key(), PARALLELISM_OVERRIDES.key()));
        }
        Configuration settings = FlinkSettings.preferred();
        given.toMap().keySet().forEach(settings::removeKey);
        settings.addAll(FlinkSettings.required());
        settings.set(CHECKPOINT_STORAGE, "filesystem");
        return settings;
    }
}
