package dev.weir.job.runtime.message;

/** The places on the job's one line. A stage passes on, untouched, what is bound for a later one. */
public enum Stop {
    /** Keyed by event, or sent to every subtask: catches repeats and reads the shared reference data. */
    ADMISSION,
    /** Keyed by entity: lists, history, profile and the fingerprint join. */
    ENTITY,
    /** Keyed by event: puts the parts together. */
    GATHERING,
    SINK
}
