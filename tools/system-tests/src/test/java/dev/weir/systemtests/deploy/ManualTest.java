package dev.weir.systemtests.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kafka.KafkaSettings;
import dev.weir.systemtests.fixture.Cli;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the manual against the code. */
class ManualTest {
    private final String configuration = Project.text("docs/reference/configuration.md");

    @Test
    void theConfigurationPageHasEverySettingOnce() {
        assertThat(Project.matches("(?m)^\\| `(WEIR_\\w+)` \\|", configuration))
                .containsExactlyInAnyOrderElementsOf(Settings.ALL.keySet());
    }

    @Test
    void itGivesTheDefaultsOfTheCode() {
        Settings.ALL.forEach((name, fallback) ->
                fallback.ifPresent(value -> assertThat(configuration).contains("| `" + name + "` | `" + value + "`")));
    }

    @Test
    void thePagesAndTheDeploymentFilesNameOnlySettingsThatExist() {
        Set<String> named = Project.distinct("\\b(WEIR_[A-Z_]*[A-Z])\\b", Project.text("README.md", "docs", "deploy"));
        named.removeIf(name -> name.startsWith(KafkaSettings.PREFIX));
        // Only the browser tests read it.
        named.remove("WEIR_CHROMIUM");

        assertThat(Settings.ALL.keySet()).containsAll(named);
    }

    @Test
    void theReadmeLeadsToEveryPage() {
        assertThat(Project.files("docs"))
                .allSatisfy(page -> assertThat(Project.text("README.md")).contains("(" + Cli.HOME.relativize(page)));
    }
}
