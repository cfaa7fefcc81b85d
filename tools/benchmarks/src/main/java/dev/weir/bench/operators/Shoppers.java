package dev.weir.bench.operators;

import dev.weir.model.event.Event;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** Made-up payments with six entities and a BIN, by 100,000 shoppers. */
final class Shoppers {
    private static final int SHOPPERS = 100_000;
    private static final int DOMAINS = 20;

    enum Extra {
        NOTHING,
        ONE_OWN_ENTITY,
        FIVE_ATTRIBUTES
    }

    private Shoppers() {}

    static String merchant(int number) {
        return "m" + number;
    }

    static Event payment(Random random, int merchants, Extra extra) {
        int number = random.nextInt(SHOPPERS);
        Random shopper = new Random(number * 0x9E3779B97F4A7C15L);
        String domain = "mail" + shopper.nextInt(DOMAINS) + ".example";
        Map<String, Object> attributes = Map.of(
                "sku",
                "sku-" + random.nextInt(10_000),
                "items",
                1 + random.nextInt(5),
                "postcode",
                String.valueOf(10_000 + number % 90_000),
                "channel",
                "web",
                "gift",
                random.nextBoolean());
        return new Event(
                Event.TRANSACTION,
                token("pay_", random),
                BigDecimal.valueOf(100 + random.nextInt(9_900), 2),
                "USD",
                null,
                "u" + number,
                new UUID(shopper.nextLong(), shopper.nextLong()).toString(),
                null,
                "10.%d.%d.%d".formatted(shopper.nextInt(256), shopper.nextInt(256), shopper.nextInt(256)),
                token("tok_", shopper),
                token("", shopper) + "@" + domain,
                merchant(random.nextInt(merchants)),
                domain,
                String.valueOf(400_000 + shopper.nextInt(500)),
                null,
                null,
                null,
                null,
                extra == Extra.FIVE_ATTRIBUTES ? attributes : Map.of(),
                extra == Extra.ONE_OWN_ENTITY ? Map.of("phone", "+1555" + (1_000_000 + number)) : Map.of(),
                null);
    }

    private static String token(String prefix, Random random) {
        return prefix + Long.toUnsignedString(random.nextLong(), Character.MAX_RADIX);
    }
}
