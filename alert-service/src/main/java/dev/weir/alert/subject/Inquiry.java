package dev.weir.alert.subject;

import dev.weir.ledger.erasure.Subject;
import dev.weir.model.merchant.MerchantScope;

/**
 * Whom a request is about.
 *
 * @param reach whose profiles, list entries and audit lines it may see and take
 */
record Inquiry(Subject subject, MerchantScope reach) {}
