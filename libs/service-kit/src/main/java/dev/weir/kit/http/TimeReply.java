package dev.weir.kit.http;

import java.time.Instant;

/** The reply to a write: when the broker appended it. */
public record TimeReply(Instant time) {}
