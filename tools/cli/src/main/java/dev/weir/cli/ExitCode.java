package dev.weir.cli;

/** What every command exits with. */
public final class ExitCode {
    public static final int DONE = 0;

    /** A check failed, or the work could not be done. */
    public static final int FAILED = 1;

    public static final int BAD_INPUT = 2;

    private ExitCode() {}
}
