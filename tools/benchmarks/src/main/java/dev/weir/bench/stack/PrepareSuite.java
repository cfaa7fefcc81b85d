package dev.weir.bench.stack;

import dev.weir.bench.gateway.Expected;
import dev.weir.bench.gateway.Served;
import dev.weir.bench.gateway.Traffic;
import dev.weir.bench.process.Effort;
import dev.weir.bench.process.Waiting;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.cli.client.HttpReply;
import dev.weir.policy.DefaultPolicy;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Other merchants' payments while 100 filtered `distinct` features are prepared for a merchant with a million events.
 * Each run withdraws one such policy, and then lets another go live. The merchant itself goes on paying.
 */
public final class PrepareSuite {
    private static final String MEASURE = "100 new features on a merchant with a million events, ";
    private static final int ENDED_OTHERWISE = 409;

    private final LoadedStack loaded;
    private final Effort effort;
    private final BenchReport report;
    private final LivePolicy policy;
    private final BusyMerchant merchant;
    private int variants;

    private PrepareSuite(LoadedStack loaded, Effort effort, BenchReport report) {
        this.loaded = loaded;
        this.effort = effort;
        this.report = report;
        this.policy = new LivePolicy(loaded.stack());
        int events = effort.size(1_000_000, 10_000);
        long began = System.nanoTime();
        this.merchant = new BusyMerchant(loaded.stack().connection(), events);
        report.note("  %d events were imported in %.0f s", events, (System.nanoTime() - began) / 1e9);
    }

    public static void run(SharedStack shared, Effort effort, BenchReport report) throws Exception {
        LoadedStack loaded = shared.warm();
        loaded.checkWith((expected, decision) -> {
            if (BusyMerchant.hasItsFeatures(decision)) {
                BusyMerchant.checkUntouched(decision);
            } else {
                expected.check(decision);
            }
        });
        effort.repeat(new PrepareSuite(loaded, effort, report)::once);
        loaded.checkWith(Expected::check);
    }

    private void once() throws IOException, InterruptedException {
        loaded.stack().awaitQuiet(effort);
        Served others = loaded.during("other payments", loaded.direct(), Traffic.PAIRS, () -> {
            withdraw();
            goLive();
            // Whatever was left unprepared is built by the first payments under the new policy.
            TimeUnit.SECONDS.sleep(effort.size(5, 1));
        });
        WrongAnswerException.check("calls refused", others.refused(), 0);
        report.add(Finding.atMost(
                MEASURE + "other payments' p99 in ms", others.latencies().p99(), 100));
        report.add(Finding.of(
                MEASURE + "the slowest other payment in ms", others.latencies().max()));
        policy.apply(DefaultPolicy.text());
    }

    private void withdraw() throws IOException, InterruptedException {
        String text = BusyMerchant.policy(variants++);
        CompletableFuture<HttpReply> submitted = CompletableFuture.supplyAsync(() -> policy.submit(text));
        Waiting.until("a preparation", LivePolicy.PATIENCE, () -> submitted.isDone() || policy.isPreparing());
        // By then the job is hard at work.
        TimeUnit.SECONDS.sleep(effort.size(2, 0));
        long began = System.nanoTime();
        HttpReply withdrawal = policy.withdraw();
        double millis = (System.nanoTime() - began) / 1e6;
        submitted.join();
        if (withdrawal.status() == ENDED_OTHERWISE) {
            report.note("  the features were live before they could be withdrawn");
            return;
        }
        WrongAnswerException.checkEqual(
                "the preparation", withdrawal.json().path("status").asText(), "withdrawn");
        WrongAnswerException.checkEqual(
                "a withdrawn policy is live", BusyMerchant.hasItsFeatures(merchant.pay()), false);
        report.add(Finding.atMost(MEASURE + "ms to withdraw them", millis, 1000));
    }

    private void goLive() throws IOException, InterruptedException {
        int variant = variants++;
        long began = System.nanoTime();
        policy.apply(BusyMerchant.policy(variant), merchant::pay);
        report.add(Finding.of(MEASURE + "seconds until live", (System.nanoTime() - began) / 1e9));
        merchant.payAndCheckFeatures(variant);
    }
}
