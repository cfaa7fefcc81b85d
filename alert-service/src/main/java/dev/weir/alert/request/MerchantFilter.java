package dev.weir.alert.request;

import dev.weir.model.event.Field;
import dev.weir.model.input.Fields;
import org.jspecify.annotations.Nullable;

/** The filter {@code merchantId}. One outside the caller's scope is no error: it matches nothing. */
public final class MerchantFilter {
    private MerchantFilter() {}

    /** In normal form, or null for none. */
    public static @Nullable String of(@Nullable String merchantId) {
        return merchantId == null ? null : Fields.identifier(Field.MERCHANT_ID.jsonName(), merchantId);
    }
}
