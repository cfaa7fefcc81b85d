package dev.weir.job.runtime;

import dev.weir.job.runtime.message.Message;
import dev.weir.job.runtime.state.KeyState;
import java.util.List;
import java.util.function.Consumer;

/** The logic of one stage, in plain Java. Calls come in time order, and the state is that of the key in question. */
public interface Stage {
    /** All of one key's messages of one millisecond, in {@link Message#ORDER}. */
    void handle(List<Message> messages, KeyState state, Consumer<Message> out);

    /** A timer set with {@link KeyState#wakeAt}. */
    default void wake(String purpose, long timeMillis, KeyState state, Consumer<Message> out) {}
}
