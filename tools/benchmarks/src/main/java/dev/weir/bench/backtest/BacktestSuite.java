package dev.weir.bench.backtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.model.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Times `weir backtest`, start-up included, on the Fraud Detection Handbook's data or on a made-up file like it. */
public final class BacktestSuite {
    private static final int ROWS = 384_041;
    private static final int CUSTOMERS = 5000;
    private static final int SECONDS_APART = 9;
    private static final String POLICY = """
            features:
              count1:  {fn: count, by: userId, within: 1d}
              count7:  {fn: count, by: userId, within: 7d}
              count30: {fn: count, by: userId, within: 30d}
              avg1:    {fn: avg, by: userId, within: 1d, self: true}
              avg7:    {fn: avg, by: userId, within: 7d, self: true}
              avg30:   {fn: avg, by: userId, within: 30d, self: true}
            rules:
              - {id: counted, when: features.count1 >= 1 && features.count30 >= features.count7, then: review}
            """;

    private BacktestSuite() {}

    public static void run(Workplace workplace, @Nullable Path handbook, BenchReport report)
            throws IOException, InterruptedException {
        Path dir = workplace.newFolder("backtest");
        Path file = handbook == null ? madeUp(dir.resolve("payments.csv.gz")) : handbook;
        Path policy = Files.writeString(dir.resolve("policy.yaml"), POLICY);
        Path summary = dir.resolve("summary.json");
        long began = System.nanoTime();
        int status = new ProcessBuilder(
                        workplace.weirCommand(),
                        "backtest",
                        file.toString(),
                        "--json",
                        "--policy",
                        policy.toString(),
                        "--set",
                        "currency=EUR",
                        "--map",
                        "id=TRANSACTION_ID",
                        "--map",
                        "time=TX_DATETIME",
                        "--map",
                        "userId=CUSTOMER_ID",
                        "--map",
                        "amount=TX_AMOUNT")
                .redirectOutput(summary.toFile())
                .redirectError(Redirect.INHERIT)
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - began) / 1e9;
        WrongAnswerException.check("the backtest's exit code", status, 0);
        long hits =
                Json.MAPPER.readTree(summary.toFile()).at("/rules/counted/hits").asLong();
        WrongAnswerException.check("rows counted", hits, rows(file));
        report.note("  %s: %d rows in %.1f s", file.getFileName(), hits, seconds);
        report.add(Finding.atLeast("Backtest with six features, rows/s", hits / seconds, 20_000));
    }

    private static long rows(Path file) throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(Files.newInputStream(file)), UTF_8))) {
            return lines.lines().count() - 1;
        }
    }

    private static Path madeUp(Path file) throws IOException {
        Random random = new Random(1);
        Instant first = Instant.parse("2024-01-01T00:00:00Z");
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8)) {
            out.write("TRANSACTION_ID,TX_DATETIME,CUSTOMER_ID,TX_AMOUNT\n");
            for (long row = 0; row < ROWS; row++) {
                out.write(row + "," + first.plusSeconds(row * SECONDS_APART) + "," + random.nextInt(CUSTOMERS) + ","
                        + BigDecimal.valueOf(random.nextInt(20_000), 2) + "\n");
            }
        }
        return file;
    }
}
