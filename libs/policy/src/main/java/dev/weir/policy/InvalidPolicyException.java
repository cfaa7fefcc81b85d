package dev.weir.policy;

import java.util.List;
import java.util.stream.Collectors;

/** A policy that cannot be used. The message has one problem to a line. */
public final class InvalidPolicyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    InvalidPolicyException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")), null, false, false);
        this.problems = List.copyOf(problems);
    }

    /** In the order of their lines, and never empty. */
    public List<Problem> problems() {
        return problems;
    }
}
