package dev.weir.stack.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SupervisedProcessTest implements SupervisedProcess.Listener {
    private final BlockingQueue<String> deaths = new LinkedBlockingQueue<>();

    @TempDir
    Path folder;

    @Override
    public void started(SupervisedProcess process) {}

    @Override
    public void died(SupervisedProcess process, String how, Duration restartDelay) {
        deaths.add(how + ", " + restartDelay.toMillis());
    }

    @Test
    void eachQuickDeathDoublesTheDelay() throws InterruptedException {
        SupervisedProcess process = start("exit 3");
        assertThat(List.of(deaths.take(), deaths.take()))
                .containsExactly("ended with status 3, 200", "ended with status 3, 400");
        process.askToStop();
        assertThat(process.awaitStop(Duration.ofSeconds(30))).isTrue();
    }

    @Test
    void theIdIsTheProgramsOwnAndOneThatIgnoresSigtermIsKilled() throws InterruptedException {
        SupervisedProcess process = start("trap '' TERM; echo $$; exec sleep 60");
        while (!process.logTail().matches("\\d+")) {
            Thread.sleep(10);
        }
        assertThat(process.pid()).hasValue(Long.parseLong(process.logTail()));
        process.askToStop();
        assertThat(process.awaitStop(Duration.ofMillis(100))).isFalse();
        assertThat(process.pid()).isEmpty();
        assertThat(deaths).isEmpty();
    }

    private SupervisedProcess start(String script) {
        Launch launch = new Launch("test", List.of("/bin/sh", "-c", script), System.getenv(), folder.resolve("work"));
        SupervisedProcess process = new SupervisedProcess(launch, folder, this);
        process.start();
        return process;
    }
}
