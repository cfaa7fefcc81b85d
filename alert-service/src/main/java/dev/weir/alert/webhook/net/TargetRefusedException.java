package dev.weir.alert.webhook.net;

/** A URL that leads where no webhook may go. */
public final class TargetRefusedException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String problem;

    TargetRefusedException(String problem) {
        super("url " + problem, null, false, false);
        this.problem = problem;
    }

    public String problem() {
        return problem;
    }
}
