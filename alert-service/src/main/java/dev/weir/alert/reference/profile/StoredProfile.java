package dev.weir.alert.reference.profile;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user's current profile, and when it was written. It has a merchant where user ids are per merchant. */
public record StoredProfile(String userId, @Nullable String merchantId, Instant time, Map<String, Object> profile) {}
