package dev.weir.model.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JsonInputTest {
    static Stream<String> malformed() {
        return Stream.of(
                "",
                "{\"id\": ",
                "{} {}",
                "{\"a\": 1, \"a\": 2}",
                "{\"cardId\": x4012888888881881}",
                "[".repeat(100) + "]".repeat(100),
                "9".repeat(100),
                "1e99999999999");
    }

    @ParameterizedTest
    @MethodSource("malformed")
    void isRefusedWithoutBeingQuoted(String json) {
        assertThatExceptionOfType(MalformedInputException.class)
                .isThrownBy(() -> JsonInput.parse(json.getBytes(UTF_8)))
                .withMessageNotContaining("4012");
    }
}
