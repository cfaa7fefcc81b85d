package dev.weir.stack.up;

import dev.weir.cli.ExitCode;
import dev.weir.cli.client.Connection;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackOptions;
import dev.weir.stack.process.StopHook;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a local stack in the foreground. */
@Command(name = "up", description = "Run Kafka, Redis, the job and the services on loopback, until Ctrl-C.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class UpCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            defaultValue = StackOptions.DEFAULT_DIR,
            description = "Where data, keys and logs are kept (default: ${DEFAULT-VALUE}).")
    private Path dir;

    @Option(
            names = "--port",
            paramLabel = "N",
            defaultValue = "8080",
            description = "The first of twenty ports (default: ${DEFAULT-VALUE}).")
    private int port;

    @Option(
            names = "--external",
            description = "Start no Kafka or Redis, and use those that WEIR_KAFKA_* and WEIR_REDIS_URL name.")
    private boolean external;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        LocalStack stack = new LocalStack(new StackSettings(dir, new Ports(port), external, System.getenv()), err);
        try (StopHook hook = new StopHook(() -> {
            err.println("Stopping");
            stack.stop();
        })) {
            Connection connection = stack.start();
            out.println("Weir is ready. Ctrl-C stops it.");
            connection.urls().forEach((name, url) -> out.printf("  %-12s %s%n", name, url));
            out.printf("  %-12s %s/console (sign in with the analyst key)%n", "console", connection.url(Service.ALERT));
            out.printf("  %-12s %s%n", "keys", dir.resolve(Connection.FILE_NAME));
            out.printf("  %-12s %s%n", "logs", dir.resolve("logs"));
            hook.awaitSignal();
        }
        return ExitCode.DONE;
    }
}
