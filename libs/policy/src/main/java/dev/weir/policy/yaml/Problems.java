package dev.weir.policy.yaml;

/** Takes note of what is wrong in a document, so that reading can go on and find the rest. */
public interface Problems {
    void add(int line, String message);

    default Problems prefixed(String prefix) {
        return (line, message) -> add(line, prefix + message);
    }
}
