package dev.weir.alert.decide;

import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import java.util.Optional;

/** Where the decider gets a version of a policy. */
interface PolicySource {
    /** Empty if the version is not known yet, or cannot be fetched just now. */
    Optional<Policy> find(PolicyId id);
}
