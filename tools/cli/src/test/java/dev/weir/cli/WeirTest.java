package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WeirTest {
    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            polcy                                                    > Did you mean: weir policy
            list                                                     > Missing required subcommand
            replay --url http://127.0.0.1                            > Unknown options
            topics --dir nowhere                                     > no stack is running in nowhere
            policy apply nothing.yaml                                > nothing.yaml: no such file
            policy apply pom.xml --url weir.example --key k          > --url must be an address
            policy apply pom.xml --url http://127.0.0.1 --dir .      > --dir or --url, not both
            list import 1st pom.xml --field ip                       > list must be a letter
            list import block pom.xml --field address                > field must be one of
            list import block pom.xml --field ip                     > nothing was changed
            list import block f --field ip --until soon              > --until must be
            list import block f --field ip --until 2001-01-01T00:00:00Z > --until is in the past
            """)
    void badInputGetsAMessageAndExitCodeTwo(String commandLine, String message) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Weir.run(new PrintWriter(out), new PrintWriter(err), commandLine.split(" "));
        assertThat(err.toString()).contains(message).doesNotContain("Exception");
        assertThat(out.toString()).isEmpty();
        assertThat(exitCode).isEqualTo(ExitCode.BAD_INPUT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka/Kafka.class", "redis/embedded/RedisServer.class"})
    void theProductionCommandCarriesNoServer(String server) {
        assertThat(ClassLoader.getSystemResource(server)).isNull();
    }
}
