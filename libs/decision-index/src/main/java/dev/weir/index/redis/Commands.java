package dev.weir.index.redis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Redis commands in order. An argument is a string, a number, bytes, or a collection that is spread in its place. */
public final class Commands {
    /** Lua cannot pass many more to one call. */
    public static final int MAX_ARGUMENTS = 7_000;

    private final List<List<Object>> commands = new ArrayList<>();

    public Commands add(String name, Object... arguments) {
        List<Object> command = spread(name, arguments);
        if (command.size() > MAX_ARGUMENTS) {
            throw new IllegalArgumentException(name + " has more than " + MAX_ARGUMENTS + " arguments");
        }
        commands.add(command);
        return this;
    }

    /** Lets a key live at least this much longer, which Redis 6.2 cannot do by itself. Only in a projection. */
    public Commands keep(String key, long millis) {
        return add("keep", key, Math.max(1, millis));
    }

    /**
     * Adds scores and members, in turn, to a sorted set, where a score only rises. Then cuts the set down to its highest
     * members, and {@link #keep}s it. Only in a projection.
     */
    public Commands addHighest(String key, Collection<?> members, int count, long millis) {
        return add("highest", key, Math.max(1, millis), -count - 1, members);
    }

    /** Publishes a value and caches it, so that a restart or a failover may lose it. Only in a projection. */
    public Commands announce(String channel, byte[] value, String cacheKey, long untilMillis) {
        return add("announce", cacheKey, value, untilMillis, channel);
    }

    public List<List<Object>> all() {
        return commands;
    }

    static List<Object> spread(String name, Object... arguments) {
        List<Object> flat = new ArrayList<>(arguments.length + 1);
        flat.add(name);
        for (Object argument : arguments) {
            if (argument instanceof Collection<?> many) {
                flat.addAll(many);
            } else {
                flat.add(argument);
            }
        }
        return flat;
    }
}
