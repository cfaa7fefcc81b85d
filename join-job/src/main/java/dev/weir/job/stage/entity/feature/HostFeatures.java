package dev.weir.job.stage.entity.feature;

/**
 * What the policies in force ask of one of an event's keys.
 *
 * @param overAll the features that count all the key's rows
 * @param overMerchant those that count only the rows of the event's merchant
 */
public record HostFeatures(FeatureSet overAll, FeatureSet overMerchant) {
    public static final HostFeatures NONE = new HostFeatures(FeatureSet.NONE, FeatureSet.NONE);
}
