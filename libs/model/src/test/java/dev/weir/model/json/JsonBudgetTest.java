package dev.weir.model.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class JsonBudgetTest {
    @Test
    void nothingFitsABudgetBelowItsRealSize() {
        Random random = new Random(1);
        List<String> characters = List.of("a", "\"", "\\", "\n", "\u0001", "é", "語", "😀");
        for (int round = 0; round < 500; round++) {
            String text = random.ints(random.nextInt(20), 0, characters.size())
                    .mapToObj(characters::get)
                    .collect(Collectors.joining());
            Object value = Map.of(
                    text,
                    List.of(
                            text,
                            true,
                            random.nextLong(),
                            BigDecimal.valueOf(random.nextInt(), random.nextInt(60) - 30)));
            int bytes = Json.bytes(value).length;

            assertThat(new JsonBudget(bytes - 1).takes(value)).as("%s", value).isFalse();
            assertThat(new JsonBudget(4L * bytes).takes(value)).as("%s", value).isTrue();
        }
    }
}
