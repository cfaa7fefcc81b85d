package dev.weir.bench.operators;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.load.Payment;
import dev.weir.bench.process.Effort;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Spans;
import dev.weir.model.log.Wire;
import dev.weir.policy.DefaultPolicy;
import dev.weir.policy.Policy;
import dev.weir.policy.model.ModelSource;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * What a payment costs the job and the decider when the traffic is spread over 1,000 merchants, and when it is all one's.
 * Each merchant has 20 rules and 5 features beside the default policy, with limits and windows that no other has. The
 * two installations take turns, so that a slow spell of the machine meets both.
 */
public final class MerchantSuite {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Spans SPANS = JoinSettings.INITIAL.spans();
    private static final int MERCHANTS = 1_000;
    private static final int RULES = 20;
    private static final int PAYMENTS_PER_TURN = 2_000;
    private static final int WARM_UP_TURNS = 8;
    private static final int TURNS = 10;
    private static final int WATERMARK_MILLIS = 10;
    private static final double TARGET = 1.2;

    private static final List<String> CONDITIONS = List.of(
            "features.card_payments > %d",
            "features.user_spend > %d && event.amount > 20",
            "features.ip_cards > %d || event.currency != 'USD'",
            "features.key_payments > %d && event.amount < 2",
            "event.amount > features.shop_average * %d");

    private final Stages job;
    private final int merchants;
    private final Field fifthKey;
    private final Policy installation = Policy.parse(DefaultPolicy.text(), SPANS, ModelSource.NONE);
    private final Map<String, Policy> policies = new HashMap<>();
    private final Random random = new Random(1);
    private final Tally.ByKey tallies = new Tally.ByKey();
    private long nowMillis;
    private long jobNanos;
    private long deciderNanos;

    private MerchantSuite(Stages job, int merchants, Field fifthKey) throws Exception {
        this.fifthKey = fifthKey;
        this.job = job;
        this.merchants = merchants;
        List<Message> inputs = new ArrayList<>();
        inputs.add(job.message(-1, new Input.PolicySubmitted("", installation.features(), null, "bench", null)));
        for (int number = 0; number < merchants; number++) {
            String merchantId = Shoppers.merchant(number);
            Policy policy = Policy.parseForMerchant(policyOf(number), SPANS, UserIds.SHARED);
            policies.put(merchantId, policy);
            inputs.add(
                    job.message(-1, new Input.PolicySubmitted("", policy.features(), null, "bench", null, merchantId)));
        }
        job.handle(inputs, -1);
    }

    public static void run(Workplace workplace, BenchReport report) throws Exception {
        String measure = "A payment's cost with 1,000 merchants / with one";
        compare(measure, Field.DEVICE_ID, workplace, report);
        // The worst case: all merchants share each key, and nearly every payment is its merchant's first there.
        compare(measure + ", if each also counts by BIN", Field.BIN, workplace, report);
    }

    private static void compare(String measure, Field fifthKey, Workplace workplace, BenchReport report)
            throws Exception {
        Effort effort = workplace.effort();
        int merchants = effort.size(MERCHANTS, 20);
        int payments = effort.size(PAYMENTS_PER_TURN, 30);
        effort.repeat(() -> {
            try (Stages first = new Stages(workplace.scratch());
                    Stages second = new Stages(workplace.scratch())) {
                MerchantSuite one = new MerchantSuite(first, 1, fifthKey);
                MerchantSuite many = new MerchantSuite(second, merchants, fifthKey);
                for (int turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
                    one.takeTurn(payments, turn >= 0);
                    many.takeTurn(payments, turn >= 0);
                }
                one.tell(TURNS * payments, report);
                many.tell(TURNS * payments, report);
                double ratio = (double) (many.jobNanos + many.deciderNanos) / (one.jobNanos + one.deciderNanos);
                report.add(Finding.atMost(measure, ratio, TARGET));
            }
        });
    }

    private String policyOf(int merchant) {
        StringBuilder text = new StringBuilder(String.format(Locale.ROOT, """
            features:
              card_payments: {fn: count, by: cardId, within: %1$dm}
              user_spend: {fn: sum, of: transaction, by: userId, within: %1$dm}
              ip_cards: {fn: distinct, field: cardId, by: ip, within: %1$dm}
              key_payments: {fn: count, by: %2$s, within: %1$dm}
              shop_average: {fn: avg, of: transaction, by: merchantId, within: %1$dm}
            rules:
            """, 60 + merchant, fifthKey));
        for (int rule = 0; rule < RULES; rule++) {
            String when = String.format(
                    Locale.ROOT, CONDITIONS.get(rule % CONDITIONS.size()), 1_000 + RULES * merchant + rule);
            text.append("  - {id: rule_%s, when: \"%s\", then: review}\n".formatted(rule, when));
        }
        return text.toString();
    }

    private void takeTurn(int payments, boolean measured) throws Exception {
        for (int paid = 0; paid < payments; paid += WATERMARK_MILLIS) {
            List<byte[]> records = new ArrayList<>();
            for (int step = 0; step < WATERMARK_MILLIS; step++) {
                Event payment = Shoppers.payment(random, merchants, Shoppers.Extra.NOTHING);
                records.add(Wire.write(Payment.fingerprintOf(requireNonNull(payment.deviceId()))));
                records.add(Wire.write(Input.EventPosted.of(payment)));
            }
            long began = THREADS.getCurrentThreadCpuTime();
            List<byte[]> facts = gather(records);
            long gathered = THREADS.getCurrentThreadCpuTime();
            List<Decision> decisions = new ArrayList<>();
            for (byte[] record : facts) {
                decisions.add(decide(record));
            }
            if (measured) {
                jobNanos += gathered - began;
                deciderNanos += THREADS.getCurrentThreadCpuTime() - gathered;
            }
            WrongAnswerException.check("the job decided", decisions.size(), WATERMARK_MILLIS);
            for (Decision decision : decisions) {
                check(decision);
            }
        }
    }

    /** What the job does between reading records and sending some. Each millisecond has two. */
    private List<byte[]> gather(List<byte[]> records) throws Exception {
        List<Message> inputs = new ArrayList<>();
        for (byte[] record : records) {
            inputs.add(job.message(nowMillis + inputs.size() / 2, Wire.readInput(record)));
        }
        nowMillis += WATERMARK_MILLIS;
        return job.handle(inputs, nowMillis - 1).stream()
                .map(Body.Result::wireBytes)
                .toList();
    }

    /** What the decider does between reading a record and sending one. */
    private Decision decide(byte[] record) throws Exception {
        JobOutput.Facts facts = (JobOutput.Facts) Wire.read(record, JobOutput.class);
        DeciderOutput.Decided decided =
                installation.decide(facts, policies.get(facts.event().merchantId()));
        Wire.write(decided);
        return decided.decision();
    }

    private void check(Decision decision) {
        Event payment = decision.event();
        Map<String, ?> own = decision.merchantFeatures();
        Tally shop = merchantsTally(Field.MERCHANT_ID, payment);
        Tally.check(own, "shop_average", shop.average());
        shop.add(payment);
        Tally.check(
                own,
                "card_payments",
                merchantsTally(Field.CARD_ID, payment).add(payment).payments());
        Tally.check(
                own,
                "user_spend",
                merchantsTally(Field.USER_ID, payment).add(payment).sum());
        Tally.check(
                own, "ip_cards", merchantsTally(Field.IP, payment).add(payment).cards());
        Tally.check(
                own,
                "key_payments",
                merchantsTally(fifthKey, payment).add(payment).payments());
        WrongAnswerException.check("the merchant's policy had the version", decision.merchantPolicyVersion(), 1);
        WrongAnswerException.checkEqual("the verdict of " + payment.id(), decision.verdict(), verdictOf(payment));
    }

    private Tally merchantsTally(Field field, Event payment) {
        return tallies.of(requireNonNull(payment.merchantId()), field.toString(), requireNonNull(field.of(payment)));
    }

    /** No payment reaches a merchant's limits, and a shopper has one card, so only two of the default rules can fire. */
    private Verdict verdictOf(Event payment) {
        Tally shopper = tallies.of(requireNonNull(payment.userId()));
        boolean spike =
                shopper.payments() >= 3 && requireNonNull(payment.amount()).doubleValue() > 10 * shopper.average();
        boolean retries = shopper.add(payment).payments() > 5;
        return spike || retries ? Verdict.REVIEW : Verdict.ALLOW;
    }

    private void tell(int payments, BenchReport report) {
        report.note(
                "  with %,d, by %s: %.1f µs of the job's thread a payment, and %.1f µs of the decider's",
                merchants, fifthKey, jobNanos / 1e3 / payments, deciderNanos / 1e3 / payments);
    }
}
