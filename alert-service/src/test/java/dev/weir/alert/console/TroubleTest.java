package dev.weir.alert.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Json;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TroubleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            q             | q is required                      | The text to search for is required.
            block.fields  | block.fields must name a field     | The choice of what to block must name a field.
            validUntil    | validUntil must be after validFrom | The end must be after the start.
            until         | until must not be before from      | The end must not be before the start.
            from          | from and until must narrow it      | The start and the end must narrow it.
            cardId        | cardId must not be blank           | The card must not be blank.
            ip            | ip must be an address              | The IP must be an address.
            policyVersion | policyVersion must be a number     | The policy version must be a number.
            alerts[2].id  | alerts[2].id is required           | The alerts id is required.
            name          | alerts[2] is no decided event      | One of the ticked rows is no decided event.
            name          | this is the last admin key         | This is the last admin key.
            """)
    void noParameterIsCalledByItsInternalName(String field, String detail, String shown) {
        JsonNode problem = Json.MAPPER.valueToTree(Map.of("status", 422, "field", field, "detail", detail));

        Trouble trouble = Trouble.of(problem, true, true);

        assertThat(trouble.subject() + trouble.predicate()).isEqualTo(shown);
    }
}
