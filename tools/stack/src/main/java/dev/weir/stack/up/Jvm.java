package dev.weir.stack.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.stack.process.Launch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * The options of one of the stack's five JVMs, which must share two cores. WEIR_UP_JAVA_OPTS comes last, and wins.
 *
 * @param youngCollections how many an object survives before it counts as old; each copies it while decisions wait
 */
public record Jvm(int youngMegabytes, int maxMegabytes, int youngCollections) {
    static final Jvm KAFKA = new Jvm(96, 512, 1);

    /** An event's facts last five seconds, and should die young. */
    public static final Jvm JOB = new Jvm(384, 1280, 3);

    static final Jvm SERVICE = new Jvm(64, 512, 2);

    /** Six programs that take turns on two cores miss the TLB a lot, above all in a virtual machine. */
    private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

    private static final Pattern SPACES = Pattern.compile("\\s+");

    public Launch launch(String name, List<String> arguments, Map<String, String> environment, Path scratch) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // On heaps this small it pauses briefly, and it has no threads that work while the stack is idle.
                "-XX:+UseSerialGC",
                "-XX:MaxTenuringThreshold=" + youngCollections,
                // The compilers work for minutes after a start. They and checkpoints take what requests leave.
                "-XX:ThreadPriorityPolicy=1",
                "-XX:CompilerThreadPriority=10",
                "-XX:JavaPriority1_To_OSPriority=15",
                // Else loading classes sets off full collections during the start.
                "-XX:MetaspaceSize=160m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + scratch));
        command.addAll(sharedOptions());
        if (Files.exists(HUGE_PAGES)) {
            command.add("-XX:+UseTransparentHugePages");
        }
        String usersOptions = environment.getOrDefault("WEIR_UP_JAVA_OPTS", "");
        // The other two sizes might not fit the user's limit.
        if (!usersOptions.contains("-Xmx")) {
            command.addAll(List.of(
                    "-Xmn" + youngMegabytes + "m", "-Xms" + 2 * youngMegabytes + "m", "-Xmx" + maxMegabytes + "m"));
        }
        SPACES.splitAsStream(usersOptions).filter(option -> !option.isEmpty()).forEach(command::add);
        command.addAll(arguments);
        Map<String, String> variables = new HashMap<>(environment);
        // With glibc's arena for every few threads, freed native memory stays resident.
        variables.putIfAbsent("MALLOC_ARENA_MAX", "2");
        variables.putIfAbsent("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        return new Launch(name, command, variables, scratch);
    }

    /** The launcher script reads the same file. */
    private static List<String> sharedOptions() {
        try {
            return IOUtils.toString(requireNonNull(Jvm.class.getResource("jvm.options")), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("-"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
