package dev.weir.job.runtime.state;

/** Where data that every subtask holds in memory is kept for checkpoints. */
public interface SharedStore {
    void put(String name, byte[] value);

    void remove(String name);
}
