package dev.weir.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The weir command. */
@Command(name = "weir", mixinStandardHelpOptions = true)
public final class Weir {
    public static void main(String[] args) {
        System.exit(new CommandLine(new Weir()).execute(args));
    }
}
