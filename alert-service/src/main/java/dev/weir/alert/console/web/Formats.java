package dev.weir.alert.console.web;

import dev.weir.alert.review.lookup.EntityProfile;
import dev.weir.ledger.label.Aftermath;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.Money;
import dev.weir.model.json.Times;
import io.quarkus.qute.TemplateExtension;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How values read on a page. Templates use these as properties: {@code decision.time.shown}. */
@TemplateExtension
public final class Formats {
    private static final DateTimeFormatter SECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Formats() {}

    public static String shown(Instant time) {
        return SECONDS.format(time);
    }

    public static String clock(Instant time) {
        return CLOCK.format(time);
    }

    public static String exact(Instant time) {
        return Times.format(time);
    }

    public static String label(Field field) {
        return switch (field.kind()) {
            case USER_ID -> "User";
            case DEVICE_ID -> "Device";
            case VISITOR_ID -> "Visitor";
            case IP -> "IP";
            case CARD_ID -> "Card";
            case EMAIL -> "Email";
            case MERCHANT_ID -> "Merchant";
            case BIN -> "BIN";
            case COUNTRY -> "Country";
            case EMAIL_DOMAIN -> "Mail domain";
            case OWN_ENTITY -> field.jsonName().substring(Field.OWN_PREFIX.length());
            case VALUE -> "Any text";
        };
    }

    public static String href(Decision decision) {
        return Links.decision(decision.type(), decision.id(), decision.time());
    }

    public static String href(Aftermath.Outcome outcome) {
        return Links.decision(outcome.type(), outcome.id(), outcome.time());
    }

    /** Empty for an event without an amount. */
    public static String money(Event event) {
        BigDecimal amount = event.amount();
        return amount == null ? "" : money(amount, event.currency());
    }

    /** With the currency's own decimals, and never rounded. */
    public static String money(BigDecimal amount, @Nullable String currency) {
        int usual = currency == null ? 0 : Money.decimals(currency);
        int decimals = Math.max(0, Math.max(usual, amount.stripTrailingZeros().scale()));
        return String.format(Locale.ROOT, "%,." + decimals + "f", amount) + (currency == null ? "" : " " + currency);
    }

    public static List<Fact> facts(Decision.Reason reason) {
        return Fact.of(reason.values());
    }

    public static String total(EntityProfile.Allowed allowed) {
        return allowed.totals().entrySet().stream()
                .map(total -> money(total.getValue(), total.getKey()))
                .collect(Collectors.joining(" + "));
    }

    public static String counted(String noun, long count) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
