package dev.weir.model.log;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;

/**
 * What the policy of an event's merchant decides on, beside the event. Of the facts' lists, it may read the entries
 * that have a merchantId.
 *
 * @param policyVersion among that merchant's own
 * @param features by name, without the absent ones, over that merchant's events only
 * @param uncomputed the features that the job could not give, so that a rule which reads one fails
 * @param ownsProfile whether the facts' profile is the merchant's own, so that its rules may read it
 */
public record MerchantFacts(
        long policyVersion,
        Map<String, Object> features,
        @JsonInclude(NON_EMPTY) List<String> uncomputed,
        @JsonInclude(NON_DEFAULT) boolean ownsProfile) {
    public MerchantFacts {
        requireNonNull(features, "features");
        uncomputed = List.copyOf(requireNonNullElse(uncomputed, List.of()));
    }

    public MerchantFacts with(Map<String, Object> otherFeatures) {
        return new MerchantFacts(policyVersion, otherFeatures, uncomputed, ownsProfile);
    }
}
