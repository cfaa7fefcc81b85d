package dev.weir.model.log;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/** Adds up the job's progress reports. After a change of parallelism they are of two sets of subtasks. */
public final class JobReports {
    private final Map<Integer, Map<Integer, Long>> byParallelism = new HashMap<>();

    public void add(JobOutput.Progress report) {
        byParallelism
                .computeIfAbsent(report.subtasks(), unused -> new HashMap<>())
                .merge(report.subtask(), report.timeMillis(), Math::max);
    }

    /** The latest time that a whole set has reached. */
    public OptionalLong reachedMillis() {
        return byParallelism.entrySet().stream()
                .filter(reports -> reports.getValue().size() == reports.getKey())
                .mapToLong(reports -> Collections.min(reports.getValue().values()))
                .max();
    }
}
