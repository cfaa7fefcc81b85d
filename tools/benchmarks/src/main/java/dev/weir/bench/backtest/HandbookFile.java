package dev.weir.bench.backtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cli.BadInputException;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A .csv.gz with the columns of the Fraud Detection Handbook's payments, oldest first. It is read without Weir's code. */
record HandbookFile(Path path) {
    record Payment(String id, long second, String customer, String terminal, long cents) {}

    static final String ID = "TRANSACTION_ID";
    static final String TIME = "TX_DATETIME";
    static final String CUSTOMER = "CUSTOMER_ID";
    static final String TERMINAL = "TERMINAL_ID";
    static final String AMOUNT = "TX_AMOUNT";

    private static final List<String> COLUMNS = List.of(ID, TIME, CUSTOMER, TERMINAL, AMOUNT);
    private static final DateTimeFormatter TIMES = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
    private static final Duration SPAN = Duration.ofDays(40);
    private static final int PAYMENTS_PER_CUSTOMER = 77;
    private static final int TERMINALS_PER_CUSTOMER = 40;

    /** As in the Handbook's first 40 days, more rows come from more customers, who each keep to a few terminals. */
    static HandbookFile madeUp(Path path, int rows) throws IOException {
        Random random = new Random(1);
        LocalDateTime first = LocalDateTime.of(2024, 1, 1, 0, 0);
        try (Writer out =
                new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(path)), UTF_8))) {
            out.write(String.join(",", COLUMNS) + "\n");
            for (long row = 0; row < rows; row++) {
                int customer = random.nextInt(rows / PAYMENTS_PER_CUSTOMER);
                out.write(row + "," + TIMES.format(first.plusSeconds(row * SPAN.toSeconds() / rows)) + "," + customer
                        + "," + (2 * customer + random.nextInt(TERMINALS_PER_CUSTOMER)) + ","
                        + BigDecimal.valueOf(random.nextInt(20_000), 2) + "\n");
            }
        }
        return new HandbookFile(path);
    }

    void forEach(Consumer<Payment> action) {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(Files.newInputStream(path)), UTF_8))) {
            List<String> headings = List.of(String.valueOf(lines.readLine()).split(",", -1));
            if (!headings.containsAll(COLUMNS)) {
                throw new BadInputException(path + " must have the columns " + String.join(", ", COLUMNS));
            }
            long lastSecond = Long.MIN_VALUE;
            int number = 2;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                Payment payment;
                try {
                    payment = payment(line.split(",", -1), headings);
                } catch (RuntimeException e) {
                    throw new BadInputException(path + ", line " + number + ", is not a payment of the Handbook");
                }
                if (payment.second() < lastSecond) {
                    throw new BadInputException(path + " must be sorted by time, oldest first");
                }
                lastSecond = payment.second();
                action.accept(payment);
            }
        } catch (IOException e) {
            throw new BadInputException("cannot read " + path + " as a .csv.gz file: " + e.getMessage());
        }
    }

    /** Some of the Handbook's amounts carry the noise of floating point, as in 85.64999999999999. */
    private static Payment payment(String[] cells, List<String> headings) {
        return new Payment(
                cells[headings.indexOf(ID)],
                LocalDateTime.parse(cells[headings.indexOf(TIME)], TIMES).toEpochSecond(ZoneOffset.UTC),
                cells[headings.indexOf(CUSTOMER)],
                cells[headings.indexOf(TERMINAL)],
                new BigDecimal(cells[headings.indexOf(AMOUNT)])
                        .setScale(2, RoundingMode.HALF_UP)
                        .unscaledValue()
                        .longValueExact());
    }
}
