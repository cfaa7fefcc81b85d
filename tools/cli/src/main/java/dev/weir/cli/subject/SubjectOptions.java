package dev.weir.cli.subject;

import dev.weir.backtest.policy.MerchantIds;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Names a person. The service checks the value, because only it can hash a card number. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class SubjectOptions {
    @Option(
            names = "--field",
            required = true,
            paramLabel = "FIELD",
            description = "The entity that names the person, such as userId, email or entities.phone.")
    private String field;

    @Parameters(paramLabel = "VALUE", description = "The entity's value.")
    private String value;

    @Option(
            names = "--merchant",
            paramLabel = "ID",
            converter = MerchantIds.class,
            description = "The merchant whose customer the person is.")
    private @Nullable String merchantId;

    /** A new body for the calls under /v1/subjects. */
    Map<String, Object> request() {
        Map<String, Object> request = new HashMap<>(Map.of("field", field, "value", value));
        if (merchantId != null) {
            request.put("merchantId", merchantId);
        }
        return request;
    }
}
