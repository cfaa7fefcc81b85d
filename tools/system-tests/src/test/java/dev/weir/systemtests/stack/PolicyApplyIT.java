package dev.weir.systemtests.stack;

import static dev.weir.cli.client.Service.ALERT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.client.Connection;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyApplyIT {
    private final Stack stack = Stack.shared();

    @TempDir
    Path folder;

    @Test
    void aPolicyIsAppliedByUrlAndKey() throws IOException {
        long live = stack.api().policy(Api.NO_RULES);
        Connection remote = stack.connection();
        Cli.Result applied = Cli.run(
                Map.of("WEIR_URL", remote.url(ALERT) + "/", "WEIR_KEY", remote.key("analyst")),
                "policy",
                "apply",
                policy("event.amount > 1"),
                "--comment=a & b",
                "--if-version=" + live);
        assertThat(applied.expect(0).out()).startsWith("Policy version " + (live + 1) + " is live");
        assertThat(Api.fired(stack.api().pay())).containsExactly("large");
        Cli.Result again = stack.weir("policy", "apply", policy("event.amount > 1"), "--if-version=" + live);
        assertThat(again.expect(0).out()).isEqualTo(applied.out());
    }

    @Test
    void aBrokenOrOutdatedPolicyLeavesTheLiveOne() throws IOException {
        long live = stack.api().policy(Api.NO_RULES);
        assertThat(stack.weir("policy", "apply", policy("event.amout > 1"))
                        .expect(2)
                        .err())
                .contains("large", "line 3");
        stack.weir("policy", "apply", policy("event.amount > 1"), "--if-version", live - 1)
                .expect(1);
        assertThat(stack.api().pay().path("policyVersion").asLong()).isEqualTo(live);
    }

    private Path policy(String when) throws IOException {
        return Files.writeString(
                folder.resolve("policy.yaml"),
                "\uFEFFrules:\r\n  - id: large\r\n    when: " + when + "\r\n    then: block\r\n");
    }
}
