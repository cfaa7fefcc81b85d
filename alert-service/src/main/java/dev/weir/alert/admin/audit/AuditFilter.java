package dev.weir.alert.admin.audit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which lines are wanted. Whatever is null matches all.
 *
 * @param text part of a line's action, subject or summary, in any letter case, or one of its events as TYPE/ID
 * @param until exclusive
 */
public record AuditFilter(
        @Nullable AuditArea area,
        @Nullable String actor,
        @Nullable String subject,
        @Nullable String merchantId,
        @Nullable String text,
        @Nullable Instant from,
        @Nullable Instant until) {

    public static AuditFilter of(@Nullable AuditArea area, @Nullable String actor, @Nullable String subject) {
        return new AuditFilter(area, actor, subject, null, null, null, null);
    }

    AuditFilter withText(String other) {
        return new AuditFilter(area, actor, subject, merchantId, other, from, until);
    }
}
