package dev.weir.stack;

import dev.weir.cli.Weir;
import dev.weir.stack.demo.DemoCommand;
import dev.weir.stack.up.UpCommand;
import java.util.List;

/** The weir command of a checkout or an archive. It adds the commands that run a stack on this machine. */
public final class LocalWeir {
    static final List<Class<?>> COMMANDS = List.of(DemoCommand.class, UpCommand.class);

    private LocalWeir() {}

    public static void main(String[] args) {
        Weir.runAndExit(COMMANDS, args);
    }
}
