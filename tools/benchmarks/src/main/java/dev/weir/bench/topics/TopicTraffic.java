package dev.weir.bench.topics;

import dev.weir.bench.load.Payment;
import java.util.Random;
import java.util.function.IntSupplier;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/**
 * A seeded stream of payments. Each comes from the next of 100,000 devices, which sent a fingerprint shortly before.
 *
 * @param hotFingerprints how many more fingerprints go with each payment, all from one other device
 * @param spreadFingerprints likewise, but spread over the 100,000
 * @param merchants 0 for payments without a merchant
 */
record TopicTraffic(IntSupplier users, int merchants, int hotFingerprints, int spreadFingerprints) {
    private static final int DEVICES = 100_000;
    private static final int ZIPF_USERS = 10_000;
    private static final int CARDS_PER_USER = 3;

    static TopicTraffic even() {
        Random random = new Random(1);
        return new TopicTraffic(() -> random.nextInt(DEVICES), 0, 0, 0);
    }

    /** The busiest of 10,000 users makes a tenth of the payments. */
    static TopicTraffic zipf() {
        return new TopicTraffic(new ZipfDistribution(new Well19937c(1), ZIPF_USERS, 1)::sample, 0, 0, 0);
    }

    /** For the join alone: no entity but the device. */
    static TopicTraffic anonymous() {
        return new TopicTraffic(() -> -1, 0, 0, 0);
    }

    static String deviceOf(long number) {
        return "d" + Math.floorMod(number, DEVICES);
    }

    TopicTraffic withMerchants(int count) {
        return new TopicTraffic(users, count, hotFingerprints, spreadFingerprints);
    }

    TopicTraffic withMoreFingerprints(int hot, int spread) {
        return new TopicTraffic(users, merchants, hot, spread);
    }

    Payment payment(long number) {
        int user = users.getAsInt();
        return new Payment(
                number,
                user < 0 ? null : "u" + user,
                deviceOf(number),
                user < 0 ? null : "c" + user + "-" + Math.floorMod(number, CARDS_PER_USER),
                merchants == 0 ? null : "m" + Math.floorMod(number, merchants));
    }
}
