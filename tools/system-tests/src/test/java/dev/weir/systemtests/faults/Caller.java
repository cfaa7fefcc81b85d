package dev.weir.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.CommandFailedException;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Await;
import java.net.http.HttpTimeoutException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Calls as a gateway should, and fails on any reply that an outage does not excuse. */
final class Caller {
    record Acknowledged(JsonNode body, boolean atFirstTry) {}

    private Caller() {}

    /** Repeats the call unchanged until it gets a 2xx. */
    static Acknowledged insist(String what, Supplier<HttpReply> call) {
        AtomicInteger tries = new AtomicInteger();
        JsonNode body = Await.value("a 2xx to " + what, () -> {
            tries.incrementAndGet();
            return once(what, call);
        });
        return new Acknowledged(body, tries.get() == 1);
    }

    /** Empty if the call was told to come again, or its service is gone. */
    static Optional<JsonNode> once(String what, Supplier<HttpReply> call) {
        HttpReply reply;
        try {
            reply = call.get();
        } catch (CommandFailedException noAnswer) {
            if (noAnswer.getCause() instanceof HttpTimeoutException) {
                throw new AssertionError(what + " hung", noAnswer);
            }
            return Optional.empty();
        }
        if (reply.isSuccess()) {
            return Optional.of(reply.parsed());
        }
        assertThat(reply.status()).as("%s: %s", what, reply.body()).isIn(429, 503);
        assertThat(reply.headers().firstValue("Retry-After")).as(what).isPresent();
        return Optional.empty();
    }
}
