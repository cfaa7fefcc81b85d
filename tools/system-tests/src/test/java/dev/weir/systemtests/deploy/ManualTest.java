package dev.weir.systemtests.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kafka.KafkaSettings;
import dev.weir.systemtests.fixture.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
        // Only tests and benchmarks read them.
        named.removeAll(Set.of("WEIR_CHROMIUM", "WEIR_FIREFOX", "WEIR_TEST_POSTGRES"));

        assertThat(Settings.ALL.keySet()).containsAll(named);
    }

    @Test
    void theReadmeLeadsToEveryPage() {
        assertThat(Project.files("docs"))
                .allSatisfy(page -> assertThat(Project.text("README.md")).contains("(" + Cli.HOME.relativize(page)));
    }

    @Test
    void everyRelativeLinkLeadsToAFileAndItsHeading() {
        List<String> broken = new ArrayList<>();
        for (String root : List.of("README.md", "CHANGELOG.md", "docs")) {
            for (Path page : Project.files(root)) {
                Project.matches("]\\((?!https?:)([^)\\s]+)\\)", prose(page)).stream()
                        .filter(link -> !resolves(page, link))
                        .forEach(link -> broken.add(Cli.HOME.relativize(page) + ": " + link));
            }
        }

        assertThat(broken).isEmpty();
    }

    private static boolean resolves(Path page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1]));
    }

    /** As GitHub makes them from the headings. */
    private static List<String> anchors(Path page) {
        return Project.matches("(?m)^#+ (.+)", prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) {
        return Project.read(page).replaceAll("(?s)```.*?```", "");
    }
}
