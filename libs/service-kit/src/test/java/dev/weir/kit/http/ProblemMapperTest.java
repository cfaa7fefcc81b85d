package dev.weir.kit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.input.InvalidInputException;
import jakarta.ws.rs.NotFoundException;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class ProblemMapperTest {
    @Test
    void aWrongFieldIsNamed() {
        assertThat(body(new InvalidInputException("amount", "must not be negative")))
                .contains("\"status\":422,\"code\":\"invalid_field\",\"field\":\"amount\"")
                .contains("\"detail\":\"amount must not be negative\"");
    }

    @Test
    void anOutageSaysWhenToRetry() {
        ProblemException outage = ProblemMapper.problemOf(
                new CompletionException(ProblemException.unavailable("index_unavailable", "Redis is away")));
        assertThat(outage.status()).isEqualTo(503);
        assertThat(outage.headers()).containsEntry("Retry-After", "1");
        assertThat(outage.retryAfter(Duration.ofMillis(2001)).headers()).containsEntry("Retry-After", "3");
    }

    @Test
    void otherPeoplesMessagesAreNotPassedOn() {
        assertThat(body(new NotFoundException("/cards/4012888888881881")))
                .contains("unknown_path")
                .doesNotContain("4012");
    }

    private static String body(Throwable failure) {
        return new String(ProblemMapper.problemOf(failure).body(), UTF_8);
    }
}
