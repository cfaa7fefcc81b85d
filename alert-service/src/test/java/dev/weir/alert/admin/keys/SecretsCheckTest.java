package dev.weir.alert.admin.keys;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.KeyRecord;
import dev.weir.kit.keys.KeyTable;
import org.junit.jupiter.api.Test;

class SecretsCheckTest {
    private final KeyTable table = new KeyTable();

    @Test
    void anInstallationNeedsAnAdminKeyOfAnyName() {
        table.apply(new KeyRecord.Issued("gateway", Role.GATEWAY, "first hash", "environment"), 1);
        assertThatIllegalStateException()
                .isThrownBy(() -> SecretsCheck.requireAdmin(table))
                .withMessageContaining("set WEIR_KEYS_ADMIN");

        table.apply(new KeyRecord.Issued("operations", Role.ADMIN, "second hash", "admin"), 2);
        assertThatNoException().isThrownBy(() -> SecretsCheck.requireAdmin(table));
    }
}
