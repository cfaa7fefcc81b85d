package dev.weir.ingest.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathTailTest {
    @ParameterizedTest
    @CsvSource({"%E8%AE%A2%2F1,订/1", "a%252Fb,a%2Fb", "a;b,a;b", "a//b/,a//b/", "a+b%20c,a+b c", "x/v1/t/y,x/v1/t/y"})
    void anIdIsDecodedOnceAndOtherwiseLeftAsItIs(String sent, String id) {
        assertThat(PathTail.after("/v1/t/", "/v1/t/" + sent, "id")).isEqualTo(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%E9", "%20", "a%00"})
    void whatCannotBeAnIdIsRefusedByName(String sent) {
        assertThatThrownBy(() -> PathTail.after("/v1/t/", "/v1/t/" + sent, "id"))
                .hasMessageStartingWith("id must");
    }
}
