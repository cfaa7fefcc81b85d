package dev.weir.kit.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weir.kit.auth.Role;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private final String admin = ApiKeys.generate(Role.ADMIN);
    private final String other = ApiKeys.generate(Role.SDK);

    private record Keys(
            Optional<String> gateway, Optional<String> sdk, Optional<String> analyst, Optional<String> admin)
            implements FirstKeySettings {}

    @ParameterizedTest
    @ValueSource(strings = {" ", "changeme", "changemechangemechangemechangemechangeme"})
    void aWeakSecretIsRefusedByName(String weak) {
        assertThatIllegalStateException()
                .isThrownBy(() -> secrets(weak, other))
                .withMessageContaining("WEIR_KEYS_SDK")
                .withMessageNotContaining("changeme");
        assertThatIllegalStateException()
                .isThrownBy(() -> secrets(other, weak))
                .withMessageContaining("WEIR_CARD_HASH_KEY");
    }

    @Test
    void aMissingSecretIsRefusedOnlyWhereItIsUsed() {
        Secrets secrets = secrets(null, null);

        assertThat(secrets.firstKeyHashes()).doesNotContainKey(Role.SDK);
        assertThat(secrets.cardKeyCheck()).isEmpty();
        assertThatIllegalStateException().isThrownBy(secrets::cardHashKey).withMessageContaining("WEIR_CARD_HASH_KEY");
    }

    @Test
    void thePublicKeyCannotAlsoBeASecretOne() {
        assertThatIllegalStateException()
                .isThrownBy(() -> secrets(admin, other))
                .withMessage("WEIR_KEYS_ADMIN must differ from WEIR_KEYS_SDK");
        assertThatIllegalStateException()
                .isThrownBy(() -> secrets(other, other))
                .withMessage("WEIR_CARD_HASH_KEY must differ from WEIR_KEYS_SDK");
    }

    @Test
    void aStoredHashIsTheKeysSha256() {
        assertThat(ApiKeys.hash("kéy")).isEqualTo("164af2efdbf2926ee7672d41d0a07f8e6d2720ce6919b5b563bebb8236b3c7a3");
    }

    @Test
    void aTrailingLineBreakIsNoPartOfAKey() {
        assertThat(secrets(other + "\n", ApiKeys.generate(Role.ADMIN)).firstKeyHashes())
                .containsEntry(Role.SDK, ApiKeys.hash(other));
    }

    private Secrets secrets(String sdk, String cardKey) {
        Keys keys = new Keys(
                Optional.of(ApiKeys.generate(Role.GATEWAY)),
                Optional.ofNullable(sdk),
                Optional.of(ApiKeys.generate(Role.ANALYST)),
                Optional.of(admin));
        return new Secrets(keys, () -> Optional.ofNullable(cardKey));
    }
}
