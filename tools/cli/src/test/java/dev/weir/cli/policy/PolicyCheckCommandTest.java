package dev.weir.cli.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyCheckCommandTest {
    @TempDir
    Path folder;

    private final StringWriter said = new StringWriter();

    private int check(String yaml, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("p.yaml"), yaml);
        return weir(Stream.concat(Stream.of("policy", "check", file.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    private int weir(String... args) {
        return Weir.run(new PrintWriter(said), new PrintWriter(said), args);
    }

    @Test
    void thePrintedDefaultIsValidAndDrawsNoNote() throws IOException {
        assertThat(weir("policy", "default")).isZero();
        assertThat(check(said.toString())).isZero();
        assertThat(said.toString()).contains("The policy is valid.").doesNotContain("note:");
    }

    @Test
    void problemsComeWithFileLineAndRule() throws IOException {
        assertThat(check("rules:\n  - id: big\n    when: event.amout > 1\n    then: block\n"))
                .isEqualTo(1);
        assertThat(said.toString()).contains("p.yaml:3: rule big: when: event.amout is not a known field");
    }

    @Test
    void aWindowIsHeldToTheHistoryGiven() throws IOException {
        String yaml = "features: {n: {fn: count, by: ip, within: 60d}}\nrules: [{id: a, when: true, score: 1}]";
        assertThat(check(yaml)).isEqualTo(1);
        assertThat(check(yaml, "--history", "90")).isEqualTo(2);
        assertThat(check(yaml, "--history", "90d")).isZero();
        assertThat(said.toString()).contains("no rule reads features.n", "there are no thresholds");
    }

    @Test
    void aMerchantReadsProfilesOnlyIfTheyAreItsOwn() throws IOException {
        String yaml = "rules: [{id: a, when: profile.vip == true, then: review}]";

        assertThat(check(yaml)).isZero();
        assertThat(check(yaml, "--merchant=shop")).isEqualTo(1);
        assertThat(check(yaml, "--merchant=shop", "--user-ids=per-merchant")).isZero();
        assertThat(check(yaml, "--merchant=shop", "--user-ids=own")).isEqualTo(2);
    }

    @Test
    void aFileThatIsTooLargeOrMissingIsRefused() throws IOException {
        assertThat(check("rules: []\n" + "#\n".repeat(500_000))).isEqualTo(1);
        assertThat(weir("policy", "check", folder.resolve("none.yaml").toString()))
                .isEqualTo(2);
        assertThat(said.toString()).contains("larger than 256 KiB", "no such file");
    }
}
