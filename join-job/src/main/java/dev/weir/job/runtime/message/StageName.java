package dev.weir.job.runtime.message;

/** The job's stages, in order. A stage passes on, untouched, what is bound for a later one. */
public enum StageName {
    /** Keyed by event, or sent to every subtask: catches repeats and reads the shared reference data. */
    ADMISSION,
    /** Keyed by entity: lists, history, profile and the fingerprint join. */
    ENTITY,
    /** Keyed by event: puts the parts together. */
    GATHERING,
    SINK
}
