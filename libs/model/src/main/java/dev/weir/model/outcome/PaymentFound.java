package dev.weir.model.outcome;

import dev.weir.model.event.Event;
import dev.weir.model.event.Placeholders;
import dev.weir.model.merchant.MerchantScope;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What was found under an outcome's transactionId before the outcome was logged, so that a replay needs no store.
 * Both parts are null if there was no such payment.
 */
public record PaymentFound(
        @Nullable Event payment, @Nullable Instant time) {
    public static final PaymentFound NOTHING = new PaymentFound(null, null);

    public PaymentFound {
        if ((payment == null) != (time == null)) {
            throw new IllegalArgumentException("a payment and its time come together");
        }
    }

    /** An outcome that names one merchant does not belong to a payment that names another. */
    public PaymentFound forOutcome(Event outcome, Placeholders placeholders) {
        String own = outcome.merchantId();
        String other = payment == null ? null : payment.merchantId();
        boolean bothNamed =
                own != null && other != null && !placeholders.contains(own) && !placeholders.contains(other);
        return bothNamed && !Objects.equals(own, other) ? NOTHING : this;
    }

    /** As a caller with this scope finds it. */
    public PaymentFound within(MerchantScope scope) {
        return payment == null || scope.covers(payment.merchantId()) ? this : NOTHING;
    }
}
