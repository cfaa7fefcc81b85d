package dev.weir.stack.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Cleans up after this JVM even if it gets SIGKILL. A small shell waits on a pipe from it, which the kernel closes
 * however the JVM ends.
 */
public final class Watchdog {
    /** The exec keeps the process id, so the id that Java knows is the real program's. */
    private static final String KILL_AT_END = """
            trap '' INT HUP
            exec 3<&0
            (read -r _ <&3; kill -KILL $$) >/dev/null 2>&1 &
            exec "$@" </dev/null 3<&-
            """;

    private static final String REMOVE_AT_END = "trap '' INT HUP TERM; read -r _ || command -p rm -f \"$1\"";

    private Watchdog() {}

    /** Starts a process that removes the file when this JVM ends. Destroy its handle to call that off. */
    public static Process removeAtEnd(Path file) throws IOException {
        return new ProcessBuilder(shell(REMOVE_AT_END, List.of(file.toString())))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    /** The same command, killed when this JVM ends or closes the process's standard input. */
    static List<String> tie(List<String> command) {
        return shell(KILL_AT_END, command);
    }

    /**
     * In its own group a process gets no signal meant for this JVM's, such as Ctrl-C, so the stack can stop in order. A
     * session is second best: Linux gives each an equal share of the cores, whatever its threads' priorities.
     */
    private static List<String> ownGroup() {
        return Programs.find("perl", System.getenv())
                .map(perl -> List.of(perl.toString(), "-e", "setpgrp; exec @ARGV"))
                .or(() -> Programs.find("setsid", System.getenv()).map(setsid -> List.of(setsid.toString())))
                .orElse(List.of());
    }

    private static List<String> shell(String script, List<String> arguments) {
        List<String> command = new ArrayList<>(ownGroup());
        command.addAll(List.of("/bin/sh", "-c", script, "weir-watchdog"));
        command.addAll(arguments);
        return command;
    }
}
