package dev.weir.alert.admin.keys;

import dev.weir.alert.role.ConsolePart;
import dev.weir.kit.keys.KeyRing;
import dev.weir.kit.keys.KeyTable;
import dev.weir.kit.keys.Secrets;
import jakarta.inject.Singleton;

/** Stops the service if it lacks the card hash key, or if nobody could ever issue a key. */
@Singleton
final class SecretsCheck implements ConsolePart {
    SecretsCheck(Secrets secrets, KeyRing keys) {
        secrets.cardHashKey();
        requireAdmin(keys.table());
    }

    static void requireAdmin(KeyTable table) {
        if (table.live().stream().noneMatch(KeyTable.Key::runsInstallation)) {
            throw new IllegalStateException("this installation has no admin key yet: set WEIR_KEYS_ADMIN, and with it"
                    + " WEIR_KEYS_GATEWAY, WEIR_KEYS_SDK and WEIR_KEYS_ANALYST");
        }
    }
}
