package dev.weir.stack.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.cli.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackSecretsTest {
    @TempDir
    Path folder;

    @Test
    void eachInstallationKeepsItsOwnInAPrivateFile() throws IOException {
        Path file = folder.resolve("one");
        StackSecrets first = StackSecrets.loadOrCreate(file, Map.of());
        assertThat(StackSecrets.loadOrCreate(file, Map.of())).isEqualTo(first);
        assertThat(StackSecrets.loadOrCreate(folder.resolve("two"), Map.of())
                        .variables()
                        .values())
                .doesNotContainAnyElementsOf(first.variables().values());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void theEnvironmentMaySupplyAKeyOnlyAtTheFirstStart() throws IOException {
        Path file = folder.resolve("secrets");
        assertThat(StackSecrets.loadOrCreate(file, Map.of("WEIR_KEYS_SDK", "a".repeat(32)))
                        .keys())
                .containsEntry("sdk", "a".repeat(32));
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> StackSecrets.loadOrCreate(file, Map.of("WEIR_KEYS_SDK", "b".repeat(32))))
                .withMessageStartingWith("WEIR_KEYS_SDK differs")
                .withMessageNotContainingAny("aaaa", "bbbb");
    }

    @Test
    void aWeakKeyIsNotKept() {
        Path file = folder.resolve("secrets");
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> StackSecrets.loadOrCreate(file, Map.of("WEIR_KEYS_ADMIN", "admin")));
        assertThat(file).doesNotExist();
    }
}
