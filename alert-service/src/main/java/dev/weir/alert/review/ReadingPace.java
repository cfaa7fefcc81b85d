package dev.weir.alert.review;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.sun.management.OperatingSystemMXBean;
import dev.weir.alert.decide.DecisionRate;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * How long readers rest, so that decisions need not queue behind them for a processor. A low priority would not do: it takes
 * privileges, and a starved thread holds up every garbage collection. An instance with few decisions to make never rests.
 */
@Singleton
public final class ReadingPace {
    /** While no core is spare, all readers together get one part in so many of a core. */
    private static final int READERS_SHARE = 4;

    // How many times as long an export rests as it works.
    private static final int EXPORT_REST = 2;
    private static final int CROWDED_EXPORT_REST = 50;

    private static final Duration CATCH_UP_SPACING = Duration.ofMillis(100);

    private static final Duration SHORTEST_REST = Duration.ofMillis(1);
    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    private final BooleanSupplier deciding;
    private final Supplier<Double> spareCores;
    private final LongSupplier clockNanos;

    /** By when the readers' share has paid for all their work so far. */
    private long paidNanos;

    @Inject
    ReadingPace(DecisionRate decisions) {
        // A reading of the load covers the time since the one before, which must span many of the kernel's ticks.
        this(
                decisions::isBusy,
                Suppliers.memoizeWithExpiration(ReadingPace::measureSpareCores, Duration.ofSeconds(1)),
                System::nanoTime);
    }

    ReadingPace(BooleanSupplier deciding, Supplier<Double> spareCores, LongSupplier clockNanos) {
        this.deciding = deciding;
        this.spareCores = spareCores;
        this.clockNanos = clockNanos;
        this.paidNanos = clockNanos.getAsLong();
    }

    /** Whether decisions are being made here, and no core is spare. */
    boolean isGivingWay() {
        return deciding.getAsBoolean() && isCrowded();
    }

    /**
     * The rest before a reader makes the ledger catch up with the log. Each such transaction has a fixed cost, so readers
     * wait for the same moment, and share one.
     */
    Duration beforeCatchingUp() {
        return isGivingWay()
                ? Duration.ofNanos(Math.floorMod(-clockNanos.getAsLong(), CATCH_UP_SPACING.toNanos()))
                : Duration.ZERO;
    }

    /** The rest after one step of a read. */
    synchronized Duration afterStep(Duration work) {
        if (!isGivingWay()) {
            return Duration.ZERO;
        }
        long nowNanos = clockNanos.getAsLong();
        Duration owed = Comparators.max(Duration.ofNanos(paidNanos - nowNanos), work.negated())
                .plus(work.multipliedBy(READERS_SHARE));
        Duration rest = Comparators.min(owed, LONGEST_REST);
        paidNanos = nowNanos + rest.toNanos();
        return rest.compareTo(SHORTEST_REST) < 0 ? Duration.ZERO : rest;
    }

    /** The rest after a page of an export, for which nobody waits at a screen. */
    public Duration afterExportPage(Duration work) {
        return deciding.getAsBoolean()
                ? Comparators.min(work.multipliedBy(isCrowded() ? CROWDED_EXPORT_REST : EXPORT_REST), LONGEST_REST)
                : Duration.ZERO;
    }

    private boolean isCrowded() {
        return spareCores.get() < 1;
    }

    /** In a container with a limit, both figures are the container's. */
    private static double measureSpareCores() {
        OperatingSystemMXBean machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return (1 - machine.getCpuLoad()) * machine.getAvailableProcessors();
    }
}
