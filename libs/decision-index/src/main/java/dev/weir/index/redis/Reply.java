package dev.weir.index.redis;

import static java.util.Objects.requireNonNull;

import io.vertx.redis.client.Response;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What Redis answered: nothing, one value or an array. */
public final class Reply {
    private final @Nullable Response response;

    Reply(@Nullable Response response) {
        this.response = response;
    }

    public boolean isNil() {
        return response == null;
    }

    public String text() {
        return present().toString();
    }

    public byte[] bytes() {
        return present().toBytes();
    }

    /** Nothing counts as 0. */
    public long number() {
        return response == null ? 0 : response.toLong();
    }

    public Optional<Reply> optional() {
        return isNil() ? Optional.empty() : Optional.of(this);
    }

    public Reply get(int index) {
        return new Reply(present().get(index));
    }

    public List<Reply> items() {
        return IntStream.range(0, response == null ? 0 : response.size())
                .mapToObj(this::get)
                .toList();
    }

    public List<String> texts() {
        return items().stream().map(Reply::text).toList();
    }

    /** An array of names and values in turn, as from HGETALL, in its order. */
    public Map<String, Reply> pairs() {
        List<Reply> items = items();
        Map<String, Reply> pairs = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
            pairs.put(items.get(i).text(), items.get(i + 1));
        }
        return pairs;
    }

    /** One field of a reply to INFO. */
    Optional<String> info(String field) {
        String text = text();
        int line = text.indexOf("\n" + field + ":");
        return line < 0
                ? Optional.empty()
                : Optional.of(text.substring(line + field.length() + 2, text.indexOf('\r', line)));
    }

    private Response present() {
        return requireNonNull(response, "Redis holds no such value");
    }
}
