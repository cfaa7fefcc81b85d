package dev.weir.bench.topics;

import dev.weir.bench.rivals.Relay;
import dev.weir.bench.rivals.StreamsJoin;
import dev.weir.bench.rivals.TextbookJob;
import dev.weir.bench.rivals.TextbookJob.Variant;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** A program between the input topics and enriched. Each runs in its own JVM, with the options of Weir's job. */
enum Contender {
    WEIR("Weir"),
    TEXTBOOK_DEFAULT("textbook job, default timing"),
    TEXTBOOK_TUNED("textbook job, tuned"),
    TUMBLING("tumbling window join"),
    STREAMS("Kafka Streams"),
    RELAY("bare relay");

    private final String label;

    Contender(String label) {
        this.label = label;
    }

    boolean getsTicks() {
        return this == WEIR || this == TEXTBOOK_TUNED || this == TUMBLING;
    }

    boolean countsPayments() {
        return this == WEIR || this == TEXTBOOK_TUNED || this == TEXTBOOK_DEFAULT;
    }

    List<String> javaArguments(Path home) {
        Path target = home.resolve("tools/benchmarks/target");
        String jar = target.resolve("weir-benchmarks.jar").toString();
        String textbook = TextbookJob.class.getName();
        return switch (this) {
            case WEIR ->
                List.of(
                        "-jar",
                        home.resolve("join-job/target/weir-join-job.jar").toString());
            case TEXTBOOK_DEFAULT -> List.of("-cp", jar, textbook, Variant.DEFAULT_TIMING.name());
            case TEXTBOOK_TUNED -> List.of("-cp", jar, textbook, Variant.TUNED.name());
            case TUMBLING -> List.of("-cp", jar, textbook, Variant.TUMBLING.name());
            case STREAMS ->
                List.of(
                        "-cp",
                        target.resolve("streams-rocksdb.jar") + File.pathSeparator + jar,
                        StreamsJoin.class.getName());
            case RELAY -> List.of("-cp", jar, Relay.class.getName());
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
