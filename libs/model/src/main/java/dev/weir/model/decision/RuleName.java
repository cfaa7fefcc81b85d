package dev.weir.model.decision;

import org.jspecify.annotations.Nullable;

/**
 * Tells a rule from all others, since a merchant may use the same id as the installation or another merchant. Its text
 * is "ID" or "MERCHANT/ID", and reads back whatever the merchant is called, because no rule's id has a slash.
 *
 * @param merchantId null for a rule of the installation
 */
public record RuleName(@Nullable String merchantId, String id) {
    public static RuleName parse(String text) {
        int slash = text.lastIndexOf('/');
        return new RuleName(slash < 0 ? null : text.substring(0, slash), text.substring(slash + 1));
    }

    @Override
    public String toString() {
        return merchantId == null ? id : merchantId + "/" + id;
    }
}
