package dev.weir.model.log;

/**
 * The version of the way in which inputs become facts. It rises when the same log would give other facts. The job's
 * state belongs to one version, and is rebuilt from the log for the next. A replay compares only its own.
 */
public final class Engine {
    /** The first version marked no record, so its records read as 0. */
    public static final int VERSION = 2;

    /** The actor of what Weir writes to the log by itself. */
    public static final String ACTOR = "weir";

    private Engine() {}
}
