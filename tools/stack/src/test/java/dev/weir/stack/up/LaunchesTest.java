package dev.weir.stack.up;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchesTest {
    private static final Map<String, String> USERS = Map.of(
            "WEIR_KEYS_ADMIN",
            "a".repeat(32),
            "WEIR_CARD_HASH_KEY",
            "c".repeat(32),
            "WEIR_HISTORY",
            "40d",
            "WEIR_OIDC_CLIENT_SECRET",
            "s");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kafka               | HISTORY
            redis               | HISTORY
            fingerprint-service | HISTORY
            join-job            | HISTORY CARD_HASH_KEY
            ingest-service      | HISTORY CARD_HASH_KEY REDIS_URL
            alert-service       | HISTORY CARD_HASH_KEY REDIS_URL KEYS_GATEWAY KEYS_SDK KEYS_ANALYST KEYS_ADMIN OIDC_CLIENT_SECRET
            """)
    void aProcessGetsOnlyItsOwnSecretsEvenIfTheUserSetOthers(String process, String variables, @TempDir Path dir)
            throws IOException {
        try (StackFolder folder = StackFolder.claim(dir)) {
            StackSecrets secrets = StackSecrets.loadOrCreate(folder.file(StackSecrets.FILE_NAME), USERS);
            Launches launches = new Launches(folder, new StackSettings(dir, new Ports(8080), false, USERS), secrets);

            assertThat(launches.environmentOf(process).keySet())
                    .filteredOn(name -> !name.startsWith("WEIR_KAFKA_"))
                    .map(name -> name.replace("WEIR_", ""))
                    .containsExactlyInAnyOrder(variables.split(" "));
        }
    }
}
