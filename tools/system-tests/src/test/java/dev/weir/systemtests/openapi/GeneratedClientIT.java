package dev.weir.systemtests.openapi;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.client.Service;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Does what a user would: generates a client from each running service's document, and calls Weir through them. */
class GeneratedClientIT {
    private static final Path GENERATOR =
            Path.of("target/openapi-generator-cli.jar").toAbsolutePath();
    private static final Path PROGRAM =
            Path.of("src/test/resources/openapi/Tour.java").toAbsolutePath();

    private final Stack stack = Stack.shared();
    private final Path folder = Cli.scratch("client");

    @Test
    void aPaymentIsTakenReviewedAndResolvedThroughGeneratedClients() throws Exception {
        List<Object> generate = new ArrayList<>(List.of("-jar", GENERATOR, "batch", "--fail-fast", "--threads", 1));
        for (Service service : Service.values()) {
            generate.add(settingsFor(service));
        }
        run("java", generate);

        String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
        run(
                "javac",
                List.of(
                        "-cp",
                        classPath,
                        "-sourcepath",
                        folder.resolve("src/main/java"),
                        "-d",
                        folder,
                        "-proc:none",
                        PROGRAM));
        List<Object> tour = new ArrayList<>(
                List.of("-cp", classPath, "Tour", stack.connection().key("admin"), Api.fresh("tx")));
        Stream.of(Service.values()).map(stack.connection()::url).forEach(tour::add);

        assertThat(run("java", tour).lines())
                .containsExactly(
                        "review by risky with a risk score of 90",
                        "1 open, next null",
                        "1 resolved, added",
                        "422 at limit");
    }

    private Path settingsFor(Service service) throws IOException {
        String name = service.shortName();
        Path document = Files.writeString(
                folder.resolve(name + ".json"),
                stack.api()
                        .call(service, "GET", "/q/openapi?format=json", null, "admin")
                        .body());
        return Files.write(
                folder.resolve(name + "-settings.json"),
                Json.bytes(Map.of(
                        "generatorName",
                        "java",
                        "library",
                        "native",
                        "inputSpec",
                        document.toString(),
                        "outputDir",
                        folder.toString(),
                        "invokerPackage",
                        name,
                        "apiPackage",
                        name + ".api",
                        "modelPackage",
                        name + ".model",
                        "globalProperties",
                        Map.of("apiDocs", false, "apiTests", false, "modelDocs", false, "modelTests", false),
                        "additionalProperties",
                        Map.of(
                                "openApiNullable",
                                false,
                                "useJakartaEe",
                                true,
                                "useSingleRequestParameter",
                                service == Service.ALERT))));
    }

    private String run(String tool, List<Object> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", tool).toString()));
        command.add((tool.equals("javac") ? "-J" : "") + Stack.QUICK_START);
        arguments.forEach(argument -> command.add(argument.toString()));
        Path output = Files.createTempFile(folder, tool, ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, MINUTES) && process.exitValue() == 0)
                    .as(Files.readString(output))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(output);
    }
}
